package acctest

import (
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

// Cluster is one test's view of a cluster. Its commands run in Namespace, and name objects as
// kubectl does: "deployment/web".
type Cluster struct {
	// Kubeconfig is the path of the kubeconfig that the commands and [Cluster.Provider] use.
	Kubeconfig string
	// Namespace is unique to the test. Use it in the names of cluster-scoped objects too.
	Namespace string

	t testing.TB
	// home takes the place of ~/.kube/cache and of Helm's directories.
	home string
}

// New gives the test a namespace on the cluster in K8S_TEST_KUBECONFIG, and deletes it afterwards.
func New(t testing.TB) *Cluster {
	t.Helper()
	c := connect(t, requireEnv(t, "K8S_TEST_KUBECONFIG"))
	c.DeleteAfterTest("namespace/" + c.Namespace)
	return c
}

func connect(t testing.TB, kubeconfig string) *Cluster {
	t.Helper()
	c := &Cluster{Kubeconfig: kubeconfig, Namespace: uniqueName("acc"), t: t, home: t.TempDir()}
	// No pod is admitted without the service account, and its controller may be slow or absent.
	c.Apply(fmt.Sprintf(`
{apiVersion: v1, kind: Namespace, metadata: {name: %s}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: default}}`, c.Namespace), "--server-side", "--validate=false")
	return c
}

func uniqueName(prefix string) string {
	return prefix + "-" + strings.ToLower(rand.Text()[:8])
}

// Group returns an API group for custom resources that no other test uses.
func (c *Cluster) Group() string { return c.Namespace + ".example.com" }

// Provider returns a provider block for the cluster, with any further lines inside it.
func (c *Cluster) Provider(lines ...string) string {
	return fmt.Sprintf("provider \"k8s\" {\n  config_path = %q\n%s\n}\n", c.Kubeconfig, strings.Join(lines, "\n"))
}

// RESTConfig returns the connection settings, for a dynamic client or a proxy.
func (c *Cluster) RESTConfig() *rest.Config {
	c.t.Helper()
	config, err := clientcmd.BuildConfigFromFlags("", c.Kubeconfig)
	must(c.t, err)
	return config
}

// Kubectl runs kubectl and returns its standard output.
func (c *Cluster) Kubectl(args ...string) string {
	c.t.Helper()
	out, err := c.TryKubectl(args...)
	must(c.t, err)
	return out
}

// TryKubectl is [Cluster.Kubectl] for a command that may fail. The error holds what it printed.
func (c *Cluster) TryKubectl(args ...string) (string, error) {
	return c.kubectl("", args)
}

// Helm runs helm and returns its standard output.
func (c *Cluster) Helm(args ...string) string {
	c.t.Helper()
	out, err := c.TryHelm(args...)
	must(c.t, err)
	return out
}

// TryHelm is [Cluster.Helm] for a command that may fail. The error holds what it printed.
func (c *Cluster) TryHelm(args ...string) (string, error) {
	return c.run("", "helm", args)
}

// Apply runs "kubectl apply" on the manifest, with any further flags, such as "--server-side".
func (c *Cluster) Apply(manifest string, flags ...string) {
	c.t.Helper()
	// kubectl takes input that starts with a brace for JSON, unless a document marker comes first.
	_, err := c.kubectl("---\n"+manifest, append([]string{"apply", "--filename=-"}, flags...))
	must(c.t, err)
}

// PatchStatus merges YAML or JSON into an object's status, as its controller would.
func (c *Cluster) PatchStatus(object, status string) {
	c.t.Helper()
	patch := "status:\n " + strings.ReplaceAll(status, "\n", "\n ")
	c.Kubectl("patch", object, "--subresource=status", "--type=merge", "--patch", patch)
}

// Get returns an object, or nil if it does not exist.
func (c *Cluster) Get(object string) *unstructured.Unstructured {
	c.t.Helper()
	out := c.Kubectl("get", object, "--ignore-not-found", "--output=json")
	if out == "" {
		return nil
	}
	var live unstructured.Unstructured
	must(c.t, live.UnmarshalJSON([]byte(out)))
	return &live
}

// Delete starts the deletion of the objects that exist, and does not wait for finalizers.
func (c *Cluster) Delete(objects ...string) {
	c.t.Helper()
	c.Kubectl(append([]string{"delete", "--ignore-not-found", "--wait=false"}, objects...)...)
}

// DeleteAfterTest is [Cluster.Delete] at the end of the test, for objects outside the namespace.
func (c *Cluster) DeleteAfterTest(objects ...string) {
	c.t.Cleanup(func() { c.Delete(objects...) })
}

func (c *Cluster) kubectl(stdin string, args []string) (string, error) {
	// By default kubectl allows 32 s for an OpenAPI document, which the server builds anew
	// whenever any test changes a CRD.
	return c.run(stdin, "kubectl", append([]string{"--request-timeout=5m"}, args...))
}

func (c *Cluster) run(stdin, program string, args []string) (string, error) {
	cmd := exec.Command(program, append([]string{"--kubeconfig", c.Kubeconfig, "--namespace", c.Namespace}, args...)...)
	cmd.Env = append(os.Environ(), "KUBERC=off")
	for _, name := range []string{"KUBECACHEDIR", "HELM_CACHE_HOME", "HELM_CONFIG_HOME", "HELM_DATA_HOME"} {
		cmd.Env = append(cmd.Env, name+"="+filepath.Join(c.home, name))
	}
	var stderr strings.Builder
	cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s %s: %w\n%s", program, strings.Join(args, " "), err, &stderr)
	}
	return string(out), err
}
