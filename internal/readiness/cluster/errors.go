package cluster

import (
	"cmp"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Fault sorts errors by what a caller should do about them.
type Fault uint8

// The faults.
const (
	// Transient faults are retried until the timeout: no connection, 410, 429, 5xx.
	Transient Fault = iota
	// Untrusted is a 401, a certificate that does not verify, or a failed credential plugin.
	Untrusted
	// Forbidden is a 403.
	Forbidden
	// NotFound is a 404.
	NotFound
	// Rejected is any other 4xx: the same request will get the same answer.
	Rejected
)

// Error is a failed request, worded for the operator.
type Error struct {
	Fault   Fault
	Message string
	Hint    string
	// Status is the server's answer. Its Code is 0 if there was none.
	Status metav1.Status
	// RetryAfter is what a 429 asked for.
	RetryAfter time.Duration
}

func (e *Error) Error() string { return e.Message }

// Access reports whether credentials or permissions are at fault. These may yet arrive, so they
// count only once they have lasted for the error window.
func (e *Error) Access() bool { return e.Fault == Untrusted || e.Fault == Forbidden }

// AsError returns err as an *Error, or nil for nil. An error from elsewhere is Transient.
func AsError(err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok || err == nil {
		return e
	}
	return &Error{Message: err.Error()}
}

// Is reports whether err is a request that failed with this fault.
func Is(err error, fault Fault) bool {
	return err != nil && AsError(err).Fault == fault
}

func (c *Client) connectionError(err error) *Error {
	text := err.Error()
	if bad, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return &Error{
			Fault: Untrusted, Message: fmt.Sprintf("the certificate of the API server at %s is not trusted: %v", c.base.Host, bad.Err),
			Hint: "Check cluster_ca_certificate and tls_server_name.",
		}
	}
	if strings.Contains(text, "remote error: tls:") && strings.Contains(text, "certificate") {
		return &Error{Fault: Untrusted, Message: fmt.Sprintf("the API server at %s refused the client certificate: %s", c.base.Host, text)}
	}
	// The innermost cause has no addresses or ports, which would make each retry look new.
	if dns, ok := errors.AsType[*net.DNSError](err); ok {
		text = "its name does not resolve (" + dns.Err + ")"
	} else if op, ok := errors.AsType[*net.OpError](err); ok {
		text = op.Err.Error()
	} else if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		text = "the connection was closed"
	}
	return &Error{Message: fmt.Sprintf("the API server at %s is unreachable: %s", c.base.Host, text)}
}

func (c *Client) responseError(r Request, response *http.Response) *Error {
	const most = 1 << 20
	body, _ := io.ReadAll(io.LimitReader(response.Body, most)) // the code alone is still an answer
	var s metav1.Status
	if json.Unmarshal(body, &s) != nil || s.Message == "" {
		line, _, _ := strings.Cut(strings.TrimSpace(string(body)), "\n")
		s = metav1.Status{Message: cmp.Or(fmt.Sprintf("%.200s", line), http.StatusText(response.StatusCode))}
	}
	s.Code = int32(response.StatusCode) // three digits
	e := c.statusError(r, s)
	if s.Code == http.StatusTooManyRequests {
		header := response.Header.Get("Retry-After")
		if seconds, err := strconv.ParseUint(header, 10, 16); err == nil {
			e.RetryAfter = time.Duration(seconds) * time.Second
		} else if at, err := http.ParseTime(header); err == nil {
			e.RetryAfter = at.Sub(c.Now())
		}
	}
	return e
}

func (c *Client) statusError(r Request, s metav1.Status) *Error {
	e := &Error{Status: s, Message: s.Message}
	switch code := int(s.Code); {
	case code == http.StatusUnauthorized:
		e.Fault, e.Message = Untrusted, fmt.Sprintf("the API server at %s rejected the credentials (401)", c.base.Host)
		if c.plugin != nil {
			e.Message += fmt.Sprintf(" from the plugin %q", c.plugin.command())
		}
		if !c.refreshes {
			e.Hint = "If the token has expired, use an exec block, which fetches a new one during the wait."
		}
	case code == http.StatusForbidden:
		e.Fault = Forbidden
		if r.Grant != "" {
			e.Hint = "Grant " + r.Grant + "."
		}
	case code == http.StatusNotFound:
		e.Fault = NotFound
	case code/100 == 4 && code != http.StatusGone && code != http.StatusTooManyRequests && code != http.StatusRequestTimeout:
		e.Fault = Rejected
	default:
		e.Message = fmt.Sprintf("the API server at %s answered %d: %s", c.base.Host, code, s.Message)
	}
	return e
}
