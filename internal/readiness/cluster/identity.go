package cluster

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/pem"
	"net/url"
	"strings"
)

// Identity tells one cluster from another without contacting it. Its JSON is a stored format.
type Identity struct {
	// Fingerprint is a hash of the cluster's CA, or of its host where there is no CA. A cluster that
	// is replaced keeps its name, and often its address, but not its CA.
	Fingerprint string `json:"cluster,omitempty"`
	// Path is a hash of the URL's path, which is all that differs behind a front end such as Rancher.
	// An older state has none.
	Path string `json:"path,omitempty"`
}

// Differs reports whether a stored identity is known to be another cluster's.
func (i Identity) Differs(stored Identity) bool {
	otherFingerprint := stored.Fingerprint != "" && i.Fingerprint != stored.Fingerprint
	otherPath := stored.Path != "" && i.Path != stored.Path
	return otherFingerprint || otherPath
}

// newIdentity takes the host both as it was written and as a URL.
func newIdentity(caPEM []byte, host string, server *url.URL) Identity {
	// The white space of PEM varies, so only the certificates in it are hashed.
	var certificates []byte
	for block, rest := pem.Decode(caPEM); block != nil; block, rest = pem.Decode(rest) {
		certificates = append(certificates, block.Bytes...)
	}
	identity := Identity{Fingerprint: hash(certificates), Path: hash([]byte(strings.Trim(server.Path, "/")))}
	if len(certificates) == 0 {
		identity.Fingerprint = hash([]byte(strings.TrimSuffix(host, "/")))
	}
	return identity
}

func hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}
