package toolchain

import (
	"context"
	"path/filepath"
	"runtime"
)

// KubernetesProviderVersion is the version of hashicorp/kubernetes that the benchmark compares with.
const KubernetesProviderVersion = "3.1.0"

// KubernetesProvider returns the path of the executable of hashicorp/kubernetes, as [Tool.Path] does.
func KubernetesProvider(ctx context.Context) (string, error) {
	const name = "terraform-provider-kubernetes"
	path, err := Tool{name, KubernetesProviderVersion, name, nil}.Path(ctx)
	if err != nil {
		return "", err
	}
	// The package is laid out as a filesystem mirror, and puts nothing in bin.
	prefix := filepath.Dir(filepath.Dir(path))
	return filepath.Join(prefix, "plugins/registry.terraform.io/hashicorp/kubernetes", KubernetesProviderVersion,
		runtime.GOOS+"_"+runtime.GOARCH, name+"_v"+KubernetesProviderVersion), nil
}
