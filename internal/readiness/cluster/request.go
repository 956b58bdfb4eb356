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

// Do sends a request and returns the body of a successful response. Its errors are *kube.Error.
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

// garbled describes an error met while decoding a response. It does not quote the response, which may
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
	idleTimeout := time.Duration(c.idleTimeout.Load())
	if r.Slow {
		idleTimeout = maxIdleTimeout
	}
	body := newResponseBody(c, idleTimeout, cancel)
	// A credential plugin runs before the dial, so this tells its silence from the server's.
	var dialled atomic.Bool
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GetConn: func(string) {
		dialled.Store(true)
		c.connected.Store(true)
	}})

	source, err := c.newRESTRequest(r).Stream(ctx)
	if err == nil {
		body.source = source
		body.idleTimeout = cmp.Or(r.IdleTimeout, idleTimeout)
		return body, nil
	}
	defer body.close()
	if answer, ok := errors.AsType[*kube.Error](err); ok {
		return nil, statusError(c, r, *answer)
	}
	if failure := c.plugin.failure(err); failure != nil {
		return nil, failure
	}
	if body.timedOut.Load() {
		if c.plugin != "" && !dialled.Load() {
			return nil, &kube.Error{Message: c.plugin.silence()}
		}
		c.idleTimeout.Store(int64(min(2*idleTimeout, maxIdleTimeout)))
	}
	return nil, body.explain(err)
}

// newRESTRequest builds a request with client-go's retries and warnings turned off.
func (c *Client) newRESTRequest(r kube.Request) *rest.Request {
	request := rest.NewRequestWithClient(c.base, "", rest.ClientContentConfig{}, c.http).
		MaxRetries(0).
		WarningHandlerWithContext(rest.NoWarnings{}).
		Verb(cmp.Or(r.Method, http.MethodGet)).
		AbsPath(r.Path...).
		SetHeader("Accept", cmp.Or(r.Accept, "application/json"))
	for name := range r.Params {
		request.Param(name, r.Params.Get(name))
	}
	if r.Body != nil {
		request.SetHeader("Content-Type", cmp.Or(r.ContentType, "application/json")).Body(r.Body)
	}
	return request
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
