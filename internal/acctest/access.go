package acctest

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"
)

// WithRole returns the same cluster and namespace as seen by a new service account, which may do
// only what the rules allow in the namespace. The rules are the YAML list of a Role:
//
//	[{apiGroups: [apps], resources: [deployments], verbs: [get, list, watch]}]
func (c *Cluster) WithRole(rules string) *Cluster {
	c.t.Helper()
	return c.limitedTo("Role", rules)
}

// WithClusterRole is [Cluster.WithRole] with rules that hold across the cluster.
func (c *Cluster) WithClusterRole(rules string) *Cluster {
	c.t.Helper()
	return c.limitedTo("ClusterRole", rules)
}

func (c *Cluster) limitedTo(kind, rules string) *Cluster {
	c.t.Helper()
	name := uniqueName("limited")
	c.Apply(fmt.Sprintf(`
{apiVersion: v1, kind: ServiceAccount, metadata: {name: %[1]s}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: %[2]s
metadata: {name: %[1]s}
rules:
  %[3]s
---
apiVersion: rbac.authorization.k8s.io/v1
kind: %[2]sBinding
metadata: {name: %[1]s}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: %[2]s, name: %[1]s}
subjects: [{kind: ServiceAccount, name: %[1]s, namespace: %[4]s}]
`, name, kind, strings.ReplaceAll(rules, "\n", "\n  "), c.Namespace))
	if kind == "ClusterRole" {
		c.DeleteAfterTest("clusterrole/"+name, "clusterrolebinding/"+name)
	}

	config, err := clientcmd.LoadFromFile(c.Kubeconfig)
	must(c.t, err)
	must(c.t, api.MinifyConfig(config))
	must(c.t, api.FlattenConfig(config))
	token := strings.TrimSpace(c.Kubectl("create", "token", name))
	config.AuthInfos = map[string]*api.AuthInfo{name: {Token: token}}
	config.Contexts[config.CurrentContext].AuthInfo = name

	limited := *c
	limited.Kubeconfig = filepath.Join(c.home, name+".kubeconfig")
	must(c.t, clientcmd.WriteToFile(*config, limited.Kubeconfig))
	// The API server checks a token against a cache of service accounts.
	Eventually(c.t, time.Minute, func() error {
		_, err := limited.TryKubectl("get", "--raw", "/api")
		return err
	})
	return &limited
}
