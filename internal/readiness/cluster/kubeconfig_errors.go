package cluster

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"k8s.io/client-go/tools/clientcmd/api"
)

// client-go's errors quote what they refuse: a whole list of users with their tokens, a URL with its
// password, or a "path" that is really a key. So only their harmless parts are passed on.

var (
	duplicateName = regexp.MustCompile(`NamedAuthInfo|NamedCluster|NamedContext|duplicate name "[^"]{1,100}"`)
	syntaxLine    = regexp.MustCompile(`yaml: line \d+`)
	quotedURL     = regexp.MustCompile(`\S*://\S*|\S+@\S+`)
)

// isPath tells a path from contents given in its place: a kubeconfig, its base64, a key or a token.
func isPath(text string) bool {
	return len(text) <= 255 && !strings.ContainsAny(text, "\n{") && !strings.Contains(text, ": ")
}

// withoutPath leaves out of a file's error a path that is not one.
func withoutPath(err error) error {
	if bad, ok := errors.AsType[*fs.PathError](err); ok && !isPath(bad.Path) {
		return errors.New("a file's contents are given where its path is expected")
	}
	return err
}

// unparsable says why a kubeconfig could not be loaded.
func unparsable(err error) error {
	text := err.Error()
	// The error for a duplicate names the type of the list first, and the duplicate last.
	found := duplicateName.FindAllString(text, -1)
	switch {
	case len(found) > 1 && strings.HasPrefix(found[len(found)-1], "duplicate"):
		return fmt.Errorf("two of its %s have one name (%s)", cmp.Or(listNames[found[0]], "entries"), found[len(found)-1])
	case syntaxLine.MatchString(text):
		return fmt.Errorf("it is not valid YAML (%s)", strings.TrimPrefix(syntaxLine.FindString(text), "yaml: "))
	case strings.Contains(text, "base64"):
		return errors.New("a field whose name ends in -data is not base64")
	case errors.Is(err, fs.ErrPermission), strings.Contains(text, "permission denied"):
		return fs.ErrPermission
	}
	return errors.New("it is not a kubeconfig file, or a field of it has the wrong type")
}

var listNames = map[string]string{"NamedAuthInfo": "users", "NamedCluster": "clusters", "NamedContext": "contexts"}

// checkBeforeClientGo refuses the values that client-go would quote as it refused them.
func checkBeforeClientGo(server *api.Cluster, user *api.AuthInfo) error {
	if server.ProxyURL != "" && !isProxyURL(server.ProxyURL) {
		return errors.New("proxy_url, or the kubeconfig's proxy-url, must be a URL whose scheme is http, https or socks5")
	}
	for _, file := range []struct{ field, path string }{
		{"certificate-authority", server.CertificateAuthority},
		{"client-certificate", user.ClientCertificate},
		{"client-key", user.ClientKey},
		{"tokenFile", user.TokenFile},
	} {
		if !isPath(file.path) {
			return fmt.Errorf("the kubeconfig's %s holds a file's contents, where its path is expected", file.field)
		}
	}
	return nil
}

func isProxyURL(text string) bool {
	proxy, err := url.Parse(text)
	return err == nil && slices.Contains([]string{"http", "https", "socks5"}, proxy.Scheme)
}

func unusable(err error) error {
	return fmt.Errorf("the connection settings cannot be used: %s", quotedURL.ReplaceAllString(err.Error(), "(a URL)"))
}
