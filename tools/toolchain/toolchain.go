// Package toolchain owns the pinned versions of the programs that the project is developed with,
// and installs each on first use into the user's cache directory. A program that is already
// cached needs no network.
package toolchain

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// Tool is one version of a program, with the ways to get it.
type Tool struct {
	// Name is the name of the executable.
	Name string
	// Version has no leading "v".
	Version string

	// conda is the conda-forge package, which is preferred wherever micromamba is installed.
	conda string
	// fallback installs the executable into the directory bin.
	fallback func(ctx context.Context, t Tool, bin string) error
}

// The programs whose version never varies.
var (
	Helm    = Tool{"helm", "4.2.0", "kubernetes-helm", goBuild("helm.sh/helm/v4/cmd/helm")}
	Kwok    = Tool{"kwok", "0.8.0", "", goBuild("sigs.k8s.io/kwok/cmd/kwok")}
	Kwokctl = Tool{"kwokctl", Kwok.Version, "", goBuild("sigs.k8s.io/kwok/cmd/kwokctl")}
	// Packaged builds of etcd are 3.4, which is too old for the API server.
	Etcd = Tool{"etcd", "3.6.17", "", goBuild("go.etcd.io/etcd/server/v3")}

	Actionlint   = Tool{"actionlint", "1.7.12", "actionlint", goBuild("github.com/rhysd/actionlint/cmd/actionlint")}
	GolangciLint = Tool{"golangci-lint", "2.12.2", "golangci-lint", goBuild("github.com/golangci/golangci-lint/v2/cmd/golangci-lint")}
	Goreleaser   = Tool{"goreleaser", "2.11.2", "goreleaser", goBuild("github.com/goreleaser/goreleaser/v2")}
	Tfplugindocs = Tool{"tfplugindocs", "0.25.0", "", goBuild("github.com/hashicorp/terraform-plugin-docs/cmd/tfplugindocs")}
)

// Terraform is the CLI to test with: OpenTofu at K8S_TEST_TOFU_VERSION if that is set, and
// otherwise Terraform at K8S_TEST_TERRAFORM_VERSION or the pinned version.
func Terraform() Tool {
	if version := os.Getenv("K8S_TEST_TOFU_VERSION"); version != "" {
		return Tool{"tofu", version, "opentofu", nil}
	}
	return Tool{"terraform", cmp.Or(os.Getenv("K8S_TEST_TERRAFORM_VERSION"), "1.15.5"), "terraform", terraformRelease}
}

// APIServer is kube-apiserver at K8S_TEST_KUBERNETES_VERSION or the pinned version. The controller
// manager and the scheduler are installed beside it.
func APIServer() Tool {
	return Tool{"kube-apiserver", cmp.Or(os.Getenv("K8S_TEST_KUBERNETES_VERSION"), "1.34.3"), "kubernetes-server", nil}
}

// Kubectl is kubectl at the version of [APIServer].
func Kubectl() Tool {
	return Tool{"kubectl", APIServer().Version, "kubernetes-client", kubectlRelease}
}

// CacheDir is the directory that holds every installed program.
func CacheDir() (string, error) {
	dir, err := os.UserCacheDir()
	return filepath.Join(dir, "terraform-provider-k8s"), err
}

// Path returns the path of the executable, and installs it first if it is not cached. The error
// wraps [ErrNeedsMicromamba] when only conda-forge has the program and micromamba is missing.
func (t Tool) Path(ctx context.Context) (string, error) {
	cache, err := CacheDir()
	if err != nil {
		return "", err
	}
	prefix := filepath.Join(cache, t.Name+"-"+t.Version)
	if err := t.ensure(ctx, prefix); err != nil {
		return "", fmt.Errorf("installing %s %s: %w", t.Name, t.Version, err)
	}
	return filepath.Join(prefix, "bin", t.Name), nil
}

// ensure marks a finished installation with a file, and does not rename it into place, because a
// conda environment cannot be moved.
func (t Tool) ensure(ctx context.Context, prefix string) error {
	if err := os.MkdirAll(filepath.Dir(prefix), 0o755); err != nil {
		return err
	}
	lock, err := os.Create(prefix + ".lock")
	if err != nil {
		return err
	}
	defer lock.Close()
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX); err != nil {
		return err
	}

	marker := filepath.Join(prefix, ".installed")
	if _, err := os.Stat(marker); err == nil {
		return nil
	}
	if err := os.RemoveAll(prefix); err != nil {
		return err
	}
	if err := t.install(ctx, prefix); err != nil {
		return err
	}
	return os.WriteFile(marker, nil, 0o644)
}

// Paths is [Tool.Path] for each of the tools, in order.
func Paths(ctx context.Context, tools ...Tool) ([]string, error) {
	paths := make([]string, len(tools))
	for i, t := range tools {
		var err error
		if paths[i], err = t.Path(ctx); err != nil {
			return nil, err
		}
	}
	return paths, nil
}

// SearchPath returns a value for PATH that finds these executables before any others.
func SearchPath(executables []string) string {
	var dirs []string
	for _, path := range executables {
		dirs = append(dirs, filepath.Dir(path))
	}
	return strings.Join(append(dirs, os.Getenv("PATH")), string(os.PathListSeparator))
}
