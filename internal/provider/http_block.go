package provider

import (
	"cmp"
	"crypto/x509"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework-validators/int64validator"
	"github.com/hashicorp/terraform-plugin-framework-validators/listvalidator"
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"golang.org/x/net/http/httpguts"
	"k8s.io/apimachinery/pkg/util/validation"

	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/status"
)

type httpBlock struct {
	URL           types.String `tfsdk:"url"`
	Service       types.String `tfsdk:"service"`
	Port          types.String `tfsdk:"port"`
	Path          types.String `tfsdk:"path"`
	Scheme        types.String `tfsdk:"scheme"`
	Namespace     types.String `tfsdk:"namespace"`
	Status        types.List   `tfsdk:"status"`
	BodyMatches   types.String `tfsdk:"body_matches"`
	Headers       types.Map    `tfsdk:"headers"`
	CACertificate types.String `tfsdk:"ca_certificate"`
	Insecure      types.Bool   `tfsdk:"insecure"`
}

func httpSchema() schema.ListNestedBlock {
	headers := optionalMap("For `url`: headers to send. They do not follow a redirect to another host.")
	headers.Sensitive = true
	return objectBlock("A GET, made each second, that must get the right answer. It needs `url`, or `service` and `port`.", attributes{
		"url":       optionalString("An `http` or `https` URL. It is called from where Terraform runs, with none of the cluster's credentials."),
		"service":   optionalString("A Service, called through the API server's proxy."),
		"port":      optionalString("For `service`: its port, by number or name."),
		"path":      optionalString("For `service`: the path, with any query. Defaults to `/`."),
		"scheme":    optionalChoice("For `service`: `http` (the default) or `https`. The API server does not verify the certificate.", "http", "https"),
		"namespace": optionalString("For `service`: the namespace, in place of the top-level one."),
		"status": schema.ListAttribute{
			Optional: true, ElementType: types.Int64Type, MarkdownDescription: "The status codes that are right. Defaults to 200 to 299.",
			Validators: []validator.List{listvalidator.SizeAtLeast(1), listvalidator.NoNullValues(), listvalidator.ValueInt64sAre(int64validator.Between(100, 599))},
		},
		"body_matches":   optionalString("A regular expression that the first MiB of the body must match."),
		"headers":        headers,
		"ca_certificate": optionalString("For `url`: the CAs to trust, as PEM, in place of the system's."),
		"insecure":       optionalBool("For `url`: whether to skip verifying the certificate."),
	})
}

func readHTTPChecks(r reader, blocks types.List, namespace string) (probes []status.HTTPCheck) {
	for at, m := range eachBlock[httpBlock](r, "http", blocks) {
		m.refuseMixtures(r, at)
		check := status.HTTPCheck{
			URL:      parse(r, at.AtName("url"), m.URL, parseSiteURL),
			Port:     parse(r, at.AtName("port"), m.Port, parsePort),
			Body:     parse(r, at.AtName("body_matches"), m.BodyMatches, notEmpty(regexp.Compile)),
			Headers:  parseValues(r, at.AtName("headers"), m.Headers, parseHeaderValue),
			Roots:    parse(r, at.AtName("ca_certificate"), m.CACertificate, parseRoots),
			Insecure: m.Insecure.ValueBool(),
			Service: kube.Key{
				Namespace: cmp.Or(r.namespace(at.AtName("namespace"), m.Namespace), namespace),
				Name:      parse(r, at.AtName("service"), m.Service, parseServiceName),
			},
		}
		if target := parse(r, at.AtName("path"), m.Path, parseProxyPath); check.URL == nil {
			check.URL = cmp.Or(target, &url.URL{Path: "/"})
			check.URL.Scheme = m.Scheme.ValueString()
		}
		for _, code := range m.Status.Elements() {
			number, _ := code.(types.Int64)
			check.Codes = append(check.Codes, int(number.ValueInt64()))
		}
		for name := range check.Headers {
			if !httpguts.ValidHeaderFieldName(name) {
				r.refuse(at.AtName("headers"), "one of its keys cannot be the name of a header")
			}
		}
		probes = append(probes, check)
	}
	return probes
}

func (m httpBlock) refuseMixtures(r reader, at path.Path) {
	only := func(form string, other attr.Value, arguments map[string]attr.Value) {
		for _, name := range slices.Sorted(maps.Keys(arguments)) {
			if given(other) && given(arguments[name]) {
				r.refuse(at.AtName(name), "%s is only for a check with %s", name, form)
			}
		}
	}
	switch {
	case m.URL.IsNull() && m.Service.IsNull():
		r.refuse(at, "give url, or service and port")
	case given(m.URL) && given(m.Service):
		r.refuse(at.AtName("url"), "give either url or service, not both")
	case given(m.Service) && m.Port.IsNull():
		r.refuse(at.AtName("port"), "service needs port")
	case m.Insecure.ValueBool() && given(m.CACertificate):
		r.refuse(at.AtName("insecure"), "with insecure, ca_certificate would not be used")
	default:
		only("service", m.URL, map[string]attr.Value{"port": m.Port, "path": m.Path, "scheme": m.Scheme, "namespace": m.Namespace})
		only("url", m.Service, map[string]attr.Value{"headers": m.Headers, "ca_certificate": m.CACertificate, "insecure": m.Insecure})
	}
}

// parseSiteURL does not quote the URL, which may hold credentials.
func parseSiteURL(text string) (*url.URL, error) {
	parsed, err := url.Parse(text)
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Hostname() == "" || strings.ContainsAny(text, " \t") {
		return nil, errors.New("it is not a URL with a scheme and a host, such as https://example.com/healthz")
	}
	if port := parsed.Port(); port != "" {
		_, err = parsePort(port)
	}
	return parsed, err
}

func parsePort(text string) (string, error) {
	number, err := strconv.Atoi(text)
	if err == nil && len(validation.IsValidPortNum(number)) == 0 {
		return strconv.Itoa(number), nil
	} else if len(validation.IsDNS1123Label(text)) == 0 && strings.Trim(text, "0123456789") != "" {
		return text, nil
	}
	return "", fmt.Errorf("%q is not a port from 1 to 65535, or the name of one", text)
}

func parseServiceName(name string) (string, error) {
	if len(validation.IsDNS1123Label(name)) > 0 {
		return name, fmt.Errorf("%q cannot be the name of a Service; its port and its namespace have arguments of their own", name)
	}
	return name, nil
}

// parseProxyPath refuses whatever a server on the way could take for a step out of the Service's proxy.
func parseProxyPath(text string) (*url.URL, error) {
	parsed, err := url.ParseRequestURI("/" + strings.TrimPrefix(text, "/"))
	if before, _, _ := strings.Cut(text, "?"); err != nil || strings.Contains(before, "://") || strings.ContainsAny(text, " #") {
		return nil, errors.New("it is not the path of a URL, such as /healthz?full=1")
	}
	again, _ := url.PathUnescape(parsed.Path) // one that does not decode a second time hides nothing
	for segment := range strings.FieldsFuncSeq(parsed.Path+"/"+again, func(r rune) bool { return strings.ContainsRune(`/\;`, r) }) {
		if segment == "." || segment == ".." {
			return nil, errors.New(`it cannot hold "." or "..", which could leave the Service's proxy`)
		}
	}
	return parsed, nil
}

func parseHeaderValue(text string) (string, error) {
	if text = strings.TrimSpace(text); !httpguts.ValidHeaderFieldValue(text) { // a token read from a file ends in a line break
		return "", errors.New("a value holds a line break or a control character")
	}
	return text, nil
}

func parseRoots(text string) (*x509.CertPool, error) {
	roots := x509.NewCertPool()
	if !roots.AppendCertsFromPEM([]byte(strings.TrimPrefix(text, "\ufeff"))) {
		return nil, errors.New("it holds no certificate in PEM")
	}
	return roots, nil
}
