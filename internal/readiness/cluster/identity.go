package cluster

import (
	"crypto/sha256"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"k8s.io/client-go/rest"
)

// Identity tells one cluster from another without contacting it. Its JSON is a stored format.
type Identity struct {
	// Fingerprint is a hash of its CA, or of its host where there is none. A cluster that is replaced
	// keeps its name, and often its address, but not its CA.
	Fingerprint string `json:"cluster,omitempty"`
	// Path is a hash of its URL's path, which is all that differs behind a front end such as Rancher.
	// State from before it was kept has none.
	Path string `json:"path,omitempty"`
}

// Differs reports whether an identity is known to be another cluster's than a stored one.
func (i Identity) Differs(stored Identity) bool {
	return stored.Fingerprint != "" && i.Fingerprint != stored.Fingerprint || stored.Path != "" && i.Path != stored.Path
}

// Resolved is the settings with the files and variables that they depend on, as those are now.
type Resolved struct {
	Identity
	// Key is equal only for settings that give the same client: one server, and the same credentials.
	Key    string
	config *rest.Config
}

// Resolve reads files, and neither dials nor runs a plugin.
func (s Settings) Resolve() (Resolved, error) {
	config, err := s.restConfig()
	if err != nil {
		return Resolved{}, err
	}
	loaded := rest.CopyConfig(config)
	if err := rest.LoadTLSFiles(loaded); err != nil {
		return Resolved{}, fmt.Errorf("a certificate or key cannot be read: %w", withoutPath(err))
	}
	var certificates []byte // without the PEM armour, whose white space varies
	for block, rest := pem.Decode(loaded.CAData); block != nil; block, rest = pem.Decode(rest) {
		certificates = append(certificates, block.Bytes...)
	}
	if len(certificates) == 0 {
		certificates = []byte(strings.TrimSuffix(config.Host, "/"))
	}
	server, _, err := rest.DefaultServerUrlFor(config)
	if err != nil {
		return Resolved{}, errors.New("the host, or the kubeconfig's server, is not a URL")
	}
	var proxy *url.URL
	if config.Proxy != nil {
		proxy, _ = config.Proxy(nil) // it is a constant
	}
	all, err := json.Marshal([]any{
		config.Host, loaded.TLSClientConfig, config.BearerToken, config.BearerTokenFile, config.Username, config.Password,
		config.Impersonate, config.ExecProvider, config.AuthProvider, config.DisableCompression, fmt.Sprint(proxy),
	})
	return Resolved{Identity{hash(certificates), hash([]byte(strings.Trim(server.Path, "/")))}, hash(all), config}, err
}

func hash(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }
