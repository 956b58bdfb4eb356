package cluster

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptrace"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	utiljson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/client-go/rest"

	"terraform-provider-k8s/internal/readiness/kube"
)

// Do sends a request and returns the body of a successful response. Its errors are *Error.
func (c *Client) Do(ctx context.Context, r kube.Request) ([]byte, error) {
	body, err := c.open(ctx, r)
	if err != nil {
		return nil, err
	}
	defer body.close()
	return io.ReadAll(body)
}

// DoJSON is Do with the response decoded into result.
func (c *Client) DoJSON(ctx context.Context, r kube.Request, result any) error {
	data, err := c.Do(ctx, r)
	if err != nil {
		return err
	}
	if err := utiljson.Unmarshal(data, result); err != nil {
		return c.garbled(err)
	}
	return nil
}

// garbled words an error met while decoding a response. It does not quote the response, which may
// hold a Secret.
func (c *Client) garbled(err error) *kube.Error {
	if e, ok := err.(*kube.Error); ok { //nolint:errorlint // decoders return a reader's error as it is
		return e
	}
	return &kube.Error{Message: "the server at " + c.base.Host + " sent a response that is cut short or is not from the Kubernetes API"}
}

func (c *Client) open(ctx context.Context, r kube.Request) (*responseBody, error) {
	for _, segment := range r.Path {
		if segment == "." || segment == ".." || strings.Contains(segment, "/") {
			return nil, &kube.Error{Fault: kube.BadRequest, Message: strconv.Quote(segment) + " cannot be the name of anything"}
		}
	}
	body, err := c.attempt(ctx, r)
	// A 401 makes client-go fetch a new credential, but it still returns the 401.
	if err != nil && c.refreshes && kube.AsError(err).Status.Code == http.StatusUnauthorized {
		return c.attempt(ctx, r)
	}
	return body, err
}

func (c *Client) attempt(ctx context.Context, r kube.Request) (*responseBody, error) {
	ctx, cancel := context.WithCancel(ctx)
	body := &responseBody{client: c, cancel: cancel, quiet: time.Duration(c.idleTimeout.Load())}
	if r.Slow {
		body.quiet = maxIdleTimeout
	}
	body.watchdog = time.AfterFunc(body.quiet, func() {
		body.silent.Store(true)
		cancel()
	})
	var dialled atomic.Bool
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GetConn: func(string) {
		dialled.Store(true)
		c.connected.Store(true)
	}})

	request := rest.NewRequestWithClient(c.base, "", rest.ClientContentConfig{}, c.http).MaxRetries(0).WarningHandlerWithContext(rest.NoWarnings{}).
		Verb(cmp.Or(r.Method, http.MethodGet)).AbsPath(r.Path...).SetHeader("Accept", cmp.Or(r.Accept, "application/json"))
	for name := range r.Params {
		request.Param(name, r.Params.Get(name))
	}
	if r.Body != nil {
		request.SetHeader("Content-Type", cmp.Or(r.ContentType, "application/json")).Body(r.Body)
	}
	var err error
	if body.source, err = request.Stream(ctx); err == nil {
		body.quiet = cmp.Or(r.IdleTimeout, body.quiet)
		return body, nil
	}
	defer body.close()
	if answer, ok := errors.AsType[*kube.Error](err); ok {
		return nil, statusError(c, r, *answer)
	}
	if e := c.plugin.failure(err); e != nil {
		return nil, e
	}
	if body.silent.Load() && c.plugin != "" && !dialled.Load() {
		return nil, &kube.Error{Message: c.plugin.silence()}
	} else if body.silent.Load() {
		c.idleTimeout.Store(int64(min(2*body.quiet, maxIdleTimeout)))
	}
	return nil, body.explain(err)
}

// observer sees what client-go's Stream hides: the Date of a response, and the whole of a refusal.
type observer struct {
	client *Client
	signed http.RoundTripper
}

// RoundTrip returns when the request's context ends, even if a credential plugin, which runs with none, hangs.
func (o observer) RoundTrip(request *http.Request) (*http.Response, error) {
	if o.client.base.Scheme == "https" && request.URL.Scheme != "https" {
		return nil, errors.New("it redirects to plain HTTP, where credentials are not sent")
	}
	var response *http.Response
	done := make(chan error, 1)
	go func() {
		var err error
		response, err = o.signed.RoundTrip(request) //nolint:bodyclose // the caller does, or the end of the context
		done <- err
	}()
	select {
	case <-request.Context().Done():
		return nil, request.Context().Err()
	case err := <-done:
		if err != nil {
			return nil, err
		}
	}
	if o.client.clock.observe(response.Header.Get("Date")); response.StatusCode < http.StatusBadRequest {
		return response, nil
	}
	defer response.Body.Close()
	return nil, refusalIn(response, o.client.Now())
}

// responseBody gives up on a response that goes silent.
type responseBody struct {
	client   *Client
	source   io.ReadCloser
	cancel   context.CancelFunc
	watchdog *time.Timer
	quiet    time.Duration
	silent   atomic.Bool
}

func (b *responseBody) Read(p []byte) (int, error) {
	b.watchdog.Reset(b.quiet)
	n, err := b.source.Read(p)
	b.watchdog.Stop() // the reader's own slowness is no silence
	if err != nil && err != io.EOF {
		return n, b.explain(err)
	}
	return n, err
}

func (b *responseBody) explain(err error) *kube.Error {
	if b.silent.Load() {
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

// Ready returns nil if the API server has finished starting. Until then it answers 404 for kinds
// that exist.
func (c *Client) Ready(ctx context.Context) error {
	_, err := c.Do(ctx, kube.Request{Path: []string{"readyz"}, Accept: "*/*", Grant: "get on the non-resource URL /readyz"})
	if err == nil || kube.Is(err, kube.NotFound) { // some gateways do not pass it on
		return nil
	}
	if e := kube.AsError(err); e.Status.Code >= http.StatusInternalServerError {
		return &kube.Error{Message: "the API server at " + c.base.Host + " is not ready"}
	}
	return err
}
