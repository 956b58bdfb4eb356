package localcluster

import (
	"context"
	"os"
	"slices"
	"strings"

	"terraform-provider-k8s/tools/toolchain"
)

// Environ returns the environment for a test or benchmark against the cluster in kubeconfig: the
// caller's own, without anything that names another cluster, and with the pinned terraform,
// kubectl and helm first on PATH.
func Environ(ctx context.Context, kubeconfig string) ([]string, error) {
	cli := toolchain.Terraform()
	paths, err := toolchain.Paths(ctx, cli, toolchain.Kubectl(), toolchain.Helm)
	if err != nil {
		return nil, err
	}
	env := append(cleanEnviron(),
		"PATH="+toolchain.SearchPath(paths),
		"K8S_TEST_KUBECONFIG="+kubeconfig,
		"TF_ACC=1",
		"TF_ACC_TERRAFORM_PATH="+paths[0],
		"CHECKPOINT_DISABLE=1",
	)
	if cli.Name == "tofu" {
		// terraform-plugin-testing must attach the provider at the address that OpenTofu assumes.
		env = append(env, "TF_ACC_PROVIDER_HOST=registry.opentofu.org", "TF_ACC_PROVIDER_NAMESPACE=hashicorp")
	}
	return env, nil
}

func cleanEnviron() []string {
	return slices.DeleteFunc(os.Environ(), func(entry string) bool {
		return slices.ContainsFunc([]string{"KUBECONFIG=", "KUBE_", "KUBERNETES_", "HELM_KUBE", "KWOK_"},
			func(prefix string) bool { return strings.HasPrefix(entry, prefix) })
	})
}
