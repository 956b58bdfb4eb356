package cluster

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"
)

var errNoKubeconfig = errors.New("no cluster is configured: give --kubeconfig, set KUBECONFIG, or choose a context in ~/.kube/config")

// ResolveAsKubectl finds the cluster and the default namespace from kubectl's flags, either of
// which may be empty. Like kubectl it turns to KUBECONFIG, ~/.kube/config and the pod's service
// account, and ignores the provider's variables. Unlike kubectl it never assumes localhost.
func ResolveAsKubectl(kubeconfig, context string) (resolved Resolved, namespace string, err error) {
	if kubeconfig != "" {
		if _, err := os.Stat(kubeconfig); err != nil {
			return Resolved{}, "", fmt.Errorf("the kubeconfig cannot be read: %w", withoutPath(err))
		}
	}
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = kubeconfig
	rules.MigrationRules = nil // these would copy files
	rules.WarnIfAllMissing = false
	loader := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, &clientcmd.ConfigOverrides{CurrentContext: context})

	file, err := loader.RawConfig()
	if err != nil {
		return Resolved{}, "", fmt.Errorf("the kubeconfig cannot be read: %w", unparsable(err))
	}
	if context != "" && file.Contexts[context] == nil {
		return Resolved{}, "", errNotInFile("context", context, file.Contexts)
	}
	if chosen := file.Contexts[cmp.Or(context, file.CurrentContext)]; chosen != nil {
		server := cmp.Or(file.Clusters[chosen.Cluster], api.NewCluster())
		user := cmp.Or(file.AuthInfos[chosen.AuthInfo], api.NewAuthInfo())
		if err := checkBeforeClientGo(server, user); err != nil {
			return Resolved{}, "", err
		}
	}
	config, err := loader.ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return Resolved{}, "", errNoKubeconfig
	}
	if err != nil {
		return Resolved{}, "", unusable(err)
	}
	namespace, _, err = loader.Namespace()
	if err != nil {
		return Resolved{}, "", unusable(err)
	}
	resolved, err = resolveConfig(config)
	return resolved, namespace, err
}
