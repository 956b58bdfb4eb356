package localcluster

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"strings"
	"text/template"

	"terraform-provider-k8s/tools/toolchain"
)

//go:embed config
var configFiles embed.FS

// config is what the templates in the config directory are given.
type config struct {
	Options
	Dir, CacheDir     string
	KubernetesVersion string
	Etcd, Kwok        string
	// ServerDir holds the control plane's programs. When it is empty, kwokctl downloads them.
	ServerDir string
	Ports     []int
}

// writeConfig fills dir with cluster.yaml, for kwokctl, and with the files that it refers to.
func writeConfig(ctx context.Context, dir string, opts Options) error {
	cfg, err := newConfig(ctx, dir, opts)
	if err != nil {
		return err
	}
	// Double braces are left for kwok, whose Stages hold templates of their own.
	templates := template.New("").Delims("[[", "]]")
	templates.Funcs(template.FuncMap{
		"include": func(name string, indent int) (string, error) {
			var text strings.Builder
			err := templates.ExecuteTemplate(&text, name, cfg)
			return strings.ReplaceAll(strings.TrimSpace(text.String()), "\n", "\n"+strings.Repeat(" ", indent)), err
		},
	})
	if _, err := templates.ParseFS(configFiles, "config/*"); err != nil {
		return err
	}
	for _, file := range []string{"cluster.yaml", "node.yaml", "audit.yaml", "running.txt", "crashed.txt"} {
		var text bytes.Buffer
		if err := templates.ExecuteTemplate(&text, file, cfg); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, file), text.Bytes(), 0o600); err != nil {
			return err
		}
	}
	return nil
}

func newConfig(ctx context.Context, dir string, opts Options) (config, error) {
	server := toolchain.APIServer()
	cfg := config{Options: opts, Dir: dir, KubernetesVersion: server.Version}
	paths, err := toolchain.Paths(ctx, toolchain.Etcd, toolchain.Kwok)
	if err != nil {
		return cfg, err
	}
	cfg.Etcd, cfg.Kwok = paths[0], paths[1]
	if path, err := server.Path(ctx); err == nil {
		cfg.ServerDir = filepath.Dir(path)
	} else if !errors.Is(err, toolchain.ErrNeedsMicromamba) {
		return cfg, err
	}
	if cfg.CacheDir, err = toolchain.CacheDir(); err != nil {
		return cfg, err
	}
	cfg.Ports, err = freePorts(6)
	return cfg, err
}

// freePorts picks at random, because kwokctl counts down from one number and so gives two clusters
// that start together the same ports. It stays below the kernel's ephemeral range, where an
// outgoing connection could take the port of a stopped API server.
func freePorts(n int) ([]int, error) {
	const first, count = 12000, 18000
	var ports []int
	for _, offset := range rand.Perm(count) {
		listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", first+offset))
		if err != nil {
			continue
		}
		if err := listener.Close(); err != nil {
			return nil, err
		}
		if ports = append(ports, first+offset); len(ports) == n {
			return ports, nil
		}
	}
	return nil, errors.New("too few loopback ports are free")
}
