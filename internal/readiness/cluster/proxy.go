package cluster

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilnet "k8s.io/apimachinery/pkg/util/net"

	"terraform-provider-k8s/internal/readiness/kube"
)

// proxyCall is in the context of a request to a Service's proxy, under proxyCallKey.
type proxyCall struct {
	needsBody func(code int) bool
	// answers has one slot.
	answers chan kube.Answer
}

type proxyCallKey struct{}

// Shield wraps the transport beneath the signing of requests, and takes an application's response
// out there. Further up, its 401 would renew our credentials, its Date would set our clock, and its
// redirect would be followed with them.
func Shield(wire http.RoundTripper) http.RoundTripper { return shield{wire} }

type shield struct{ wire http.RoundTripper }

// WrappedRoundTripper lets client-go find the connections, to close them when a certificate rotates.
func (sh shield) WrappedRoundTripper() http.RoundTripper { return sh.wire }

func (sh shield) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := sh.wire.RoundTrip(request)
	call, proxied := request.Context().Value(proxyCallKey{}).(proxyCall)
	if err != nil || !proxied {
		return response, err
	}
	defer response.Body.Close()
	answer := kube.Answer{Code: response.StatusCode}
	// Only the body tells an error of the API server from an error of the application.
	if response.StatusCode >= http.StatusBadRequest || call.needsBody(response.StatusCode) {
		answer = kube.ReadAnswer(response.StatusCode, response.Body)
	}
	failure, fromAPIServer := failureStatus(answer.Body)
	switch {
	case !fromAPIServer:
		call.answers <- answer
	case deniesProxy(failure):
		// The layers above must see this one, to renew a credential or to name the permission.
		denial := *response
		denial.Body = io.NopCloser(bytes.NewReader(answer.Body))
		return &denial, nil
	default:
		// There is no such Service, it has no endpoints, or they cannot be reached.
		call.answers <- kube.Answer{Problem: failure.Message}
	}
	return &http.Response{StatusCode: http.StatusNoContent, Body: http.NoBody}, nil
}

// failureStatus decodes a body, and reports whether it is an error of the API server.
func failureStatus(body []byte) (metav1.Status, bool) {
	var s metav1.Status
	err := json.Unmarshal(body, &s)
	return s, err == nil && s.Kind == "Status" && s.Status == metav1.StatusFailure
}

// deniesProxy reports whether the API server rejected the credentials, or the use of its proxy.
func deniesProxy(s metav1.Status) bool {
	if s.Code == http.StatusForbidden {
		return strings.Contains(s.Message, "services/proxy")
	}
	return s.Code == http.StatusUnauthorized
}

// Proxy sends a GET to a Service through the API server. Of target it takes the scheme, the path
// and the query. Its errors are the API server's, and never the application's.
func Proxy(ctx context.Context, c *Client, service kube.Key, port string, target *url.URL, needsBody func(code int) bool) (kube.Answer, error) {
	name := utilnet.JoinSchemeNamePort(target.Scheme, service.Name, port)
	address := c.base.JoinPath(append(kube.Services.Path(service.Namespace, name), "proxy")...).String() + target.RequestURI()
	call := proxyCall{needsBody: needsBody, answers: make(chan kube.Answer, 1)}
	request, err := http.NewRequestWithContext(context.WithValue(ctx, proxyCallKey{}, call), http.MethodGet, address, nil)
	if err != nil {
		return kube.Answer{}, &kube.Error{Fault: kube.BadRequest, Message: "its path is not a URL's"}
	}
	response, err := c.http.Do(request)
	if err == nil {
		return <-call.answers, response.Body.Close()
	}
	if refusal, ok := errors.AsType[*kube.Error](err); ok {
		grant := fmt.Sprintf("get on services/proxy in namespace %q", service.Namespace)
		return kube.Answer{}, statusError(c, kube.Request{Grant: grant}, *refusal)
	}
	return kube.Answer{}, cmp.Or(c.plugin.failure(err), connectionError(c.base.Host, err))
}
