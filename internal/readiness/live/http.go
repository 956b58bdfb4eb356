package live

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"terraform-provider-k8s/internal/readiness/cluster"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/status"
)

const (
	httpPeriod   = time.Second
	httpTimeout  = 5 * time.Second
	maxRedirects = 10
)

// get makes one HTTP check. Its errors are the API server's.
func get(ctx context.Context, client *cluster.Client, check *status.HTTPCheck) (_ status.Result, err error) {
	ctx, cancel := context.WithTimeout(ctx, httpTimeout)
	defer cancel()
	var answer kube.Answer
	if check.Direct() {
		answer = getDirect(ctx, check)
	} else {
		answer, err = cluster.Proxy(ctx, client, check.Service, check.Port, check.URL)
	}
	if answer.Code == 0 && ctx.Err() != nil {
		answer.Problem, err = "it gives no answer within "+httpTimeout.String(), nil
	}
	return check.Judge(answer), err
}

func getDirect(ctx context.Context, check *status.HTTPCheck) kube.Answer {
	request := (&http.Request{Method: http.MethodGet, URL: check.URL, Header: http.Header{}}).WithContext(ctx)
	for name, value := range check.Headers {
		request.Header.Set(name, value)
	}
	request.Host = request.Header.Get("Host")
	client := http.Client{
		// A new connection each time finds where the name points now, and the certificate that is there.
		Transport: &http.Transport{
			Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true, ForceAttemptHTTP2: true,
			TLSClientConfig: &tls.Config{RootCAs: check.Roots, InsecureSkipVerify: check.Insecure},
		},
		CheckRedirect: func(next *http.Request, before []*http.Request) error {
			if check.Accepts(next.Response.StatusCode) || len(before) > maxRedirects {
				return http.ErrUseLastResponse
			}
			if !keepsHeaders(check.URL, next.URL) {
				next.Header, next.Host = http.Header{}, ""
			}
			return nil
		},
	}
	response, err := client.Do(request)
	if err != nil {
		return kube.Answer{Problem: problemIn(err)}
	}
	defer response.Body.Close()
	return kube.ReadAnswer(response.StatusCode, response.Body)
}

// keepsHeaders is true of a redirect to the same server, or from its plain port up to TLS.
func keepsHeaders(from, to *url.URL) bool {
	return strings.EqualFold(from.Host, to.Host) && (from.Scheme == to.Scheme || to.Scheme == "https")
}

// problemIn words a failed call without its URL, which may hold credentials, or its local port,
// which would make each try look new.
func problemIn(err error) string {
	if bad, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return "its certificate is not valid: " + bad.Err.Error()
	} else if dns, ok := errors.AsType[*net.DNSError](err); ok {
		return "the name " + dns.Name + " does not resolve (" + dns.Err + ")"
	} else if op, ok := errors.AsType[*net.OpError](err); ok {
		return "it cannot be reached: " + op.Err.Error()
	}
	return "it cannot be reached: " + errors.Unwrap(err).Error() // Do returns a *url.Error
}
