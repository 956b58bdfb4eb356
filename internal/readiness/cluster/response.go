package cluster

import (
	"context"
	"errors"
	"io"
	"net/http"
	"sync/atomic"
	"time"

	"terraform-provider-k8s/internal/readiness/kube"
)

// observer sees what client-go's Stream hides: the Date of a response, and the whole Status of an error.
type observer struct {
	client *Client
	signed http.RoundTripper
}

func (o observer) RoundTrip(request *http.Request) (*http.Response, error) {
	if o.client.base.Scheme == "https" && request.URL.Scheme != "https" {
		return nil, errors.New("it redirects to plain HTTP, where credentials are not sent")
	}
	response, err := o.send(request)
	if err != nil {
		return nil, err
	}
	o.client.clock.observe(response.Header.Get("Date"))
	if response.StatusCode < http.StatusBadRequest {
		return response, nil
	}
	defer response.Body.Close()
	return nil, refusalIn(response, o.client.Now())
}

// send returns when the request's context ends, even if a credential plugin hangs. client-go runs
// a plugin with no context.
func (o observer) send(request *http.Request) (*http.Response, error) {
	type result struct {
		response *http.Response
		err      error
	}
	done := make(chan result, 1)
	go func() {
		response, err := o.signed.RoundTrip(request) //nolint:bodyclose // the caller does, or the end of the context
		done <- result{response, err}
	}()
	select {
	case <-request.Context().Done():
		return nil, request.Context().Err()
	case r := <-done:
		return r.response, r.err
	}
}

// responseBody cancels a request whose response is silent for longer than idleTimeout.
type responseBody struct {
	client *Client
	// source is nil until the headers have arrived.
	source      io.ReadCloser
	cancel      context.CancelFunc
	idleTimeout time.Duration
	watchdog    *time.Timer
	timedOut    atomic.Bool
}

// newResponseBody starts the watchdog, which then also covers the wait for the headers.
func newResponseBody(c *Client, idleTimeout time.Duration, cancel context.CancelFunc) *responseBody {
	body := &responseBody{client: c, cancel: cancel, idleTimeout: idleTimeout}
	body.watchdog = time.AfterFunc(idleTimeout, func() {
		body.timedOut.Store(true)
		cancel()
	})
	return body
}

func (b *responseBody) Read(p []byte) (int, error) {
	// The watchdog runs only during a read, since a slow reader is not a silent server.
	b.watchdog.Reset(b.idleTimeout)
	n, err := b.source.Read(p)
	b.watchdog.Stop()
	if err != nil && err != io.EOF {
		return n, b.explain(err)
	}
	return n, err
}

func (b *responseBody) explain(err error) *kube.Error {
	if b.timedOut.Load() {
		return &kube.Error{Message: "the API server at " + b.client.base.Host + " is unreachable: it does not answer"}
	}
	return connectionError(b.client.base.Host, err)
}

func (b *responseBody) close() {
	b.watchdog.Stop()
	if b.source != nil {
		_ = b.source.Close() // nothing was written, so nothing can be lost
	}
	b.cancel()
}
