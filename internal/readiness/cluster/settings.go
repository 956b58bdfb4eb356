// Package cluster owns all network I/O: the connection, the lookup of kinds, shared list-and-watch
// streams, and single requests. client-go supplies kubeconfigs, credentials and requests, but none of
// its retries, rate limits and caches, each of which hides something that a gate must see.
package cluster

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"k8s.io/utils/ptr"
)

// Settings are the connection arguments of the provider. Nil means not given, which differs from
// empty: an empty argument still beats its variable.
type Settings struct {
	Host, Token, Username, Password                      *string
	ClientCertificate, ClientKey, ClusterCACertificate   *string
	ProxyURL, TLSServerName                              *string
	ConfigPath, Context, ContextAuthInfo, ContextCluster *string
	ConfigPaths                                          []string
	Insecure                                             *bool
	Exec                                                 *Exec
}

// Exec is a credential plugin.
type Exec struct {
	APIVersion, Command string
	Args                []string
	Env                 map[string]string
}

// withEnvironment fills each setting that was not given from its variable.
func (s Settings) withEnvironment() (Settings, error) {
	if err := s.refuseStandIn(); err != nil {
		return s, err
	}
	fill := func(setting **string, names ...string) {
		for _, name := range names {
			if value := os.Getenv(name); *setting == nil && value != "" {
				*setting = &value
			}
		}
	}
	if s.ConfigPath == nil && s.ConfigPaths == nil {
		fill(&s.ConfigPath, "KUBE_CONFIG_PATH")
		s.ConfigPaths = filepath.SplitList(os.Getenv("KUBE_CONFIG_PATHS"))
		// KUBE_HOST would redirect a kubeconfig that an argument names.
		fill(&s.Host, "KUBE_HOST")
	} else if len(s.paths()) == 0 {
		fill(&s.Host, "KUBE_HOST")
	}
	if s.Exec == nil { // client-go would prefer these to the plugin
		fill(&s.Token, "KUBE_TOKEN")
		fill(&s.Username, "KUBE_USER", "KUBE_USERNAME")
		fill(&s.Password, "KUBE_PASSWORD")
		fill(&s.ClientCertificate, "KUBE_CLIENT_CERT_DATA")
		fill(&s.ClientKey, "KUBE_CLIENT_KEY_DATA")
	}
	fill(&s.ClusterCACertificate, "KUBE_CLUSTER_CA_CERT_DATA")
	fill(&s.ProxyURL, "KUBE_PROXY_URL")
	fill(&s.TLSServerName, "KUBE_TLS_SERVER_NAME")
	fill(&s.Context, "KUBE_CTX")
	fill(&s.ContextAuthInfo, "KUBE_CTX_AUTH_INFO")
	fill(&s.ContextCluster, "KUBE_CTX_CLUSTER")
	if text := os.Getenv("KUBE_INSECURE"); s.Insecure == nil && text != "" {
		insecure, err := strconv.ParseBool(text)
		if err != nil {
			return s, fmt.Errorf("KUBE_INSECURE is %q; it must be true or false", text)
		}
		s.Insecure = &insecure
	}
	return s, nil
}

// refuseStandIn stops an empty argument, which is what an output of a cluster that does not exist
// often gives, from letting the environment choose some other cluster.
func (s Settings) refuseStandIn() error {
	if value(s.Host) != "" || len(s.paths()) > 0 {
		return nil
	}
	switch {
	case s.Host != nil:
		return errEmpty("host")
	case s.ConfigPath != nil:
		return errEmpty("config_path")
	case s.ConfigPaths != nil:
		return errEmpty("config_paths")
	}
	return nil
}

func errEmpty(argument string) error {
	return fmt.Errorf("the provider's %s is empty, and no other cluster is used in its place; give it a value, or set it to null", argument)
}

var errNoCluster = errors.New("no cluster is configured: set host or config_path in the provider block, " +
	"or KUBE_HOST, KUBE_CONFIG_PATH or KUBECONFIG in the environment (~/.kube/config is not read unless named)")

// paths lists the kubeconfig files that the settings name.
func (s Settings) paths() []string {
	if path := value(s.ConfigPath); path != "" {
		return []string{path}
	}
	return nonEmpty(s.ConfigPaths)
}

func nonEmpty(paths []string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return path == "" })
}

// ExpandHome replaces a leading ~ with the user's home directory.
func ExpandHome(path string) string {
	rest, ok := strings.CutPrefix(path, "~")
	if !ok || (rest != "" && !os.IsPathSeparator(rest[0])) {
		return path
	}
	home, _ := os.UserHomeDir() // without one, the path fails to open under its own name
	return filepath.Join(cmp.Or(home, "~"), rest)
}

func value(setting *string) string {
	return ptr.Deref(setting, "")
}
