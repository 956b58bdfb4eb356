package status

import (
	"crypto/x509"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/manifest"
)

// HTTPKind is what stands for the kind of an HTTP check in results.
const HTTPKind = "HTTP"

// HTTPCheck is a Call: a GET whose answer must be right.
type HTTPCheck struct {
	// URL is called directly. With Service, it holds the scheme, the path and the query alone.
	URL *url.URL
	// Service and Port say what to call through the API server's proxy.
	Service kube.Key
	Port    string
	// Codes is empty for 200 to 299, and Body is nil for any.
	Codes []int
	Body  *regexp.Regexp
	// These are for a direct call. Roots is nil for the system's.
	Headers  map[string]string
	Roots    *x509.CertPool
	Insecure bool
}

func (*HTTPCheck) isCall() {}

// Direct reports whether it needs no cluster.
func (c *HTTPCheck) Direct() bool { return c.Service.Name == "" }

// Ref names it without its user and query, which may be credentials.
func (c *HTTPCheck) Ref() kube.Ref {
	if c.Direct() {
		return kube.Ref{Kind: HTTPKind, Name: (&url.URL{Scheme: c.URL.Scheme, Host: c.URL.Host, Path: c.URL.Path}).String()}
	}
	return kube.Ref{Kind: HTTPKind, Namespace: c.Service.Namespace, Name: c.Service.Name + ":" + c.Port + c.URL.EscapedPath()}
}

// Accepts reports whether a status code is right.
func (c *HTTPCheck) Accepts(code int) bool {
	return slices.Contains(c.Codes, code) || len(c.Codes) == 0 && code/100 == 2
}

// Judge reads an answer. Nothing is final: names, certificates and load balancers all arrive late.
func (c *HTTPCheck) Judge(answer kube.Answer) Result {
	var v Result
	switch {
	case answer.Code == 0:
		return Is(Progressing, "NoAnswer", "%s", answer.Problem).As(Unanswered)
	case !c.Accepts(answer.Code) && len(c.Codes) == 0:
		v = Is(Progressing, "WrongStatus", "it answers %d, not 200 to 299", answer.Code)
	case !c.Accepts(answer.Code):
		v = Is(Progressing, "WrongStatus", "it answers %d, not one of %v", answer.Code, c.Codes)
	case c.Body != nil && !c.Body.Match(answer.Body):
		v = Is(Progressing, "WrongBody", "it answers %d, with a body that body_matches does not match", answer.Code)
	default:
		return Is(Ready, "Answered", "it answers %d", answer.Code)
	}
	v.Quote = c.quote(string(answer.Body))
	return v
}

// quote returns the start of a body, less the credentials that a server may echo.
func (c *HTTPCheck) quote(body string) string {
	const longest, shortestSecret = 500, 6
	password, _ := c.URL.User.Password()
	sent := append(slices.Concat(slices.Collect(maps.Values(c.URL.Query()))...), password)
	for _, value := range c.Headers {
		sent = append(append(sent, value), strings.Fields(value)...)
	}
	body = manifest.Hide(body, slices.DeleteFunc(sent, func(secret string) bool { return len(secret) < shortestSecret }))
	return strings.Clone(strings.ToValidUTF8(body[:min(len(body), longest)], ""))
}
