package toolchain

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/hashicorp/go-version"
	"github.com/hashicorp/hc-install/product"
	"github.com/hashicorp/hc-install/releases"
)

// ErrNeedsMicromamba reports a program that this package can get from conda-forge alone.
var ErrNeedsMicromamba = errors.New("it comes from conda-forge, and micromamba is not on PATH")

func (t Tool) install(ctx context.Context, prefix string) error {
	micromamba, err := exec.LookPath("micromamba")
	fromConda := err == nil && t.conda != ""
	if !fromConda && t.fallback == nil {
		return ErrNeedsMicromamba
	}

	fmt.Fprintf(os.Stderr, "Installing %s %s into %s. This happens once.\n", t.Name, t.Version, prefix)
	if fromConda {
		return run(ctx, "", micromamba, "create", "--yes", "--quiet", "--prefix", prefix,
			"--override-channels", "--channel", "conda-forge", t.conda+"="+t.Version)
	}
	bin := filepath.Join(prefix, "bin")
	if err := os.MkdirAll(bin, 0o755); err != nil {
		return err
	}
	return t.fallback(ctx, t, bin)
}

// goBuild builds a program in a scratch module. "go install" refuses modules with replace
// directives, such as etcd, and one shared module would force each program's dependencies on the
// others.
func goBuild(pkg string) func(context.Context, Tool, string) error {
	return func(ctx context.Context, t Tool, bin string) error {
		dir, err := os.MkdirTemp("", "build-"+t.Name)
		if err != nil {
			return err
		}
		defer os.RemoveAll(dir)
		for _, args := range [][]string{
			{"mod", "init", "scratch"},
			{"get", "-tool", pkg + "@v" + t.Version},
			{"build", "-o", filepath.Join(bin, t.Name), pkg},
		} {
			if err := run(ctx, dir, "go", args...); err != nil {
				return err
			}
		}
		return nil
	}
}

func terraformRelease(ctx context.Context, t Tool, bin string) error {
	return hashicorpRelease(ctx, product.Terraform, t.Version, bin)
}

func hashicorpRelease(ctx context.Context, p product.Product, number, dir string) error {
	v, err := version.NewVersion(number)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	release := releases.ExactVersion{Product: p, Version: v, InstallDir: dir}
	_, err = release.Install(ctx)
	return err
}

func kubectlRelease(ctx context.Context, t Tool, bin string) error {
	url := fmt.Sprintf("https://dl.k8s.io/release/v%s/bin/%s/%s/kubectl", t.Version, runtime.GOOS, runtime.GOARCH)
	return downloadVerified(ctx, url, filepath.Join(bin, t.Name))
}

// downloadVerified saves an executable that has its checksum at the same address plus ".sha256".
func downloadVerified(ctx context.Context, url, path string) error {
	sum, err := download(ctx, url+".sha256")
	if err != nil {
		return err
	}
	program, err := download(ctx, url)
	if err != nil {
		return err
	}
	if fmt.Sprintf("%x", sha256.Sum256(program)) != strings.TrimSpace(string(sum)) {
		return fmt.Errorf("%s does not match its checksum", url)
	}
	return os.WriteFile(path, program, 0o755)
}

func download(ctx context.Context, url string) ([]byte, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answered %s", url, resp.Status)
	}
	return io.ReadAll(resp.Body)
}

func run(ctx context.Context, dir, program string, args ...string) error {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, out)
	}
	return nil
}
