package cluster

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
)

// Request is one call to the API server. It is never retried, but once after a 401.
type Request struct {
	Method string // GET if empty
	// Path holds segments, which are escaped.
	Path        []string
	Params      url.Values
	Accept      string // JSON if empty
	ContentType string
	Body        []byte
	// Grant names the permission that a 403 calls for.
	Grant string
	// Slow is for a request that waits on webhooks, so that the server gives up first and says why.
	Slow bool

	// quiet is how long the body may be silent, if not the client's patience.
	quiet time.Duration
}

// Do sends a request and returns the body of a successful response. Its errors are *Error.
func (c *Client) Do(ctx context.Context, r Request) ([]byte, error) {
	body, err := c.open(ctx, r)
	if err != nil {
		return nil, err
	}
	defer body.close()
	return io.ReadAll(body)
}

// DoJSON is Do with the response decoded into result.
func (c *Client) DoJSON(ctx context.Context, r Request, result any) error {
	data, err := c.Do(ctx, r)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, result); err != nil {
		return c.garbled(err)
	}
	return nil
}

// garbled words an error met while decoding a response. It does not quote the response, which may
// hold a Secret.
func (c *Client) garbled(err error) *Error {
	if e, ok := err.(*Error); ok { //nolint:errorlint // decoders return a reader's error as it is
		return e
	}
	return &Error{Message: "the server at " + c.base.Host + " sent a response that is cut short or is not from the Kubernetes API"}
}

func (c *Client) open(ctx context.Context, r Request) (*responseBody, error) {
	for _, segment := range r.Path {
		if segment == "." || segment == ".." || strings.Contains(segment, "/") {
			return nil, &Error{Fault: Rejected, Message: strconv.Quote(segment) + " cannot be the name of anything"}
		}
	}
	body, err := c.attempt(ctx, r)
	// A 401 makes client-go fetch a new credential, but it still returns the 401.
	if err != nil && c.refreshes && AsError(err).Status.Code == http.StatusUnauthorized {
		return c.attempt(ctx, r)
	}
	return body, err
}

func (c *Client) attempt(ctx context.Context, r Request) (*responseBody, error) {
	ctx, cancel := context.WithCancel(ctx)
	body := &responseBody{client: c, cancel: cancel, quiet: time.Duration(c.patience.Load())}
	if r.Slow {
		body.quiet = maxPatience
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

	response, err := c.roundTrip(ctx, r) //nolint:bodyclose // body.close does
	if err != nil {
		defer body.close()
		if c.plugin != nil {
			if e := c.plugin.failure(ctx, err); e != nil {
				return nil, e
			}
			if !dialled.Load() && body.silent.Load() {
				return nil, &Error{Message: c.plugin.silence()}
			}
		}
		if body.silent.Load() {
			c.patience.Store(int64(min(2*body.quiet, maxPatience)))
		}
		return nil, body.explain(err)
	}
	body.source = response.Body
	c.clock.observe(response.Header.Get("Date"))
	if response.StatusCode/100 != 2 {
		defer body.close()
		return nil, c.responseError(r, response)
	}
	body.quiet = cmp.Or(r.quiet, body.quiet)
	return body, nil
}

// roundTrip returns when ctx ends, even if a credential plugin, which runs with no context, hangs.
func (c *Client) roundTrip(ctx context.Context, r Request) (*http.Response, error) {
	target := *c.base
	target.RawPath = strings.TrimSuffix(c.base.EscapedPath(), "/")
	target.Path = strings.TrimSuffix(c.base.Path, "/")
	for _, segment := range r.Path {
		target.Path += "/" + segment
		target.RawPath += "/" + url.PathEscape(segment)
	}
	target.RawQuery = r.Params.Encode()
	request, err := http.NewRequestWithContext(ctx, r.Method, target.String(), bytes.NewReader(r.Body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Accept", cmp.Or(r.Accept, "application/json"))
	if r.Body != nil {
		request.Header.Set("Content-Type", cmp.Or(r.ContentType, "application/json"))
	}

	type outcome struct {
		response *http.Response
		err      error
	}
	done := make(chan outcome)
	go func() {
		response, err := c.http.RoundTrip(request)
		select {
		case done <- outcome{response, err}:
		case <-ctx.Done():
			if err == nil {
				_ = response.Body.Close()
			}
		}
	}()
	select {
	case o := <-done:
		return o.response, o.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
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

func (b *responseBody) explain(err error) *Error {
	if b.silent.Load() {
		return &Error{Message: "the API server at " + b.client.base.Host + " is unreachable: it does not answer"}
	}
	return b.client.connectionError(err)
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
	_, err := c.Do(ctx, Request{Path: []string{"readyz"}, Accept: "*/*", Grant: "get on the non-resource URL /readyz"})
	if err == nil || Is(err, NotFound) { // some gateways do not pass it on
		return nil
	}
	if e := AsError(err); e.Status.Code >= http.StatusInternalServerError {
		return &Error{Message: "the API server at " + c.base.Host + " is not ready"}
	}
	return err
}
