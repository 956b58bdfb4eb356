package toolchain

import (
	"context"
	"fmt"
	"path/filepath"
	"runtime"

	"github.com/hashicorp/hc-install/product"
)

// Providers holds the versions of HashiCorp's providers that the examples and the benchmark use.
var Providers = map[string]string{"helm": "3.1.2", "kubernetes": "3.1.0"}

// Provider returns the path of the executable of one of [Providers], as [Tool.Path] does.
func Provider(ctx context.Context, name string) (string, error) {
	version, pinned := Providers[name]
	if !pinned {
		return "", fmt.Errorf("no version of the provider %q is pinned", name)
	}
	program := "terraform-provider-" + name
	file := program + "_v" + version
	// The conda-forge package is laid out as a filesystem mirror, and puts nothing in bin.
	inMirror := func(bin string) string {
		return filepath.Join(bin, "../plugins/registry.terraform.io/hashicorp", name, version, runtime.GOOS+"_"+runtime.GOARCH)
	}
	release := func(ctx context.Context, t Tool, bin string) error {
		return hashicorpRelease(ctx, product.Product{Name: program, BinaryName: func() string { return file + "_x5" }}, t.Version, inMirror(bin))
	}
	path, err := Tool{program, version, program, release}.Path(ctx)
	if err != nil {
		return "", err
	}
	dir := inMirror(filepath.Dir(path))
	found, err := filepath.Glob(filepath.Join(dir, file+"*"))
	if err != nil || len(found) == 0 {
		return "", fmt.Errorf("%s does not hold %s", dir, file)
	}
	return found[0], nil
}
