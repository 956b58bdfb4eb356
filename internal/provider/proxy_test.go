package provider

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync/atomic"
	"testing"

	"k8s.io/client-go/rest"

	"terraform-provider-k8s/internal/acctest"
)

// clusterProxy stands on loopback between the provider and the test cluster, and misbehaves on request.
type clusterProxy struct {
	*httptest.Server
	upstream    http.Handler
	connections freezer
	intercept   atomic.Pointer[interceptor]
	// writes counts the requests that would change the cluster.
	writes atomic.Int32
}

// interceptor may answer in the cluster's place, and reports whether it did.
type interceptor func(http.ResponseWriter, *http.Request) bool

func newProxy(t *testing.T, c *acctest.Cluster) *clusterProxy {
	t.Helper()
	p := unstartedProxy(t, c)
	p.Start()
	return p
}

// newTLSProxy speaks HTTP/2, and is sent credentials, as a real API server is.
func newTLSProxy(t *testing.T, c *acctest.Cluster) *clusterProxy {
	t.Helper()
	p := unstartedProxy(t, c)
	p.EnableHTTP2 = true
	p.StartTLS()
	return p
}

func unstartedProxy(t *testing.T, c *acctest.Cluster) *clusterProxy {
	t.Helper()
	config := c.RESTConfig()
	target, err := url.Parse(config.Host)
	if err != nil {
		t.Fatal(err)
	}
	transport, err := rest.TransportFor(config)
	if err != nil {
		t.Fatal(err)
	}
	p := &clusterProxy{upstream: &httputil.ReverseProxy{
		Transport: transport, FlushInterval: -1,
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(target)
			r.Out.Header.Del("Authorization")
			r.Out.Header.Del("Accept-Encoding")
		},
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) },
	}}
	p.on(nil)
	p.Server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if isWrite(r) {
			p.writes.Add(1)
		}
		if intercept := *p.intercept.Load(); intercept == nil || !intercept(w, r) {
			p.upstream.ServeHTTP(w, r)
		}
	}))
	p.connections.Listener, p.Listener = p.Listener, &p.connections
	t.Cleanup(func() {
		p.CloseClientConnections()
		p.Close()
	})
	return p
}

func isWrite(r *http.Request) bool {
	return r.Method != http.MethodGet && !r.URL.Query().Has("dryRun")
}

func (p *clusterProxy) provider() string {
	return fmt.Sprintf("provider \"k8s\" {\n  host = %q\n}\n", p.URL)
}

func (p *clusterProxy) on(intercept interceptor) { p.intercept.Store(&intercept) }

// lag keeps serving a document as it is now, as an API server that is behind would.
func (p *clusterProxy) lag(t *testing.T, path, accept string) {
	request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil)
	request.Header.Set("Accept", accept)
	old := httptest.NewRecorder()
	p.upstream.ServeHTTP(old, request)
	p.on(func(w http.ResponseWriter, r *http.Request) bool {
		if r.URL.Path == path {
			w.WriteHeader(old.Code)
			_, _ = w.Write(old.Body.Bytes())
		}
		return r.URL.Path == path
	})
}

// freezer is a listener whose connections can go silent without closing, as they do when a load
// balancer forgets them.
type freezer struct {
	net.Listener
	epoch atomic.Int32
}

// freeze silences the connections accepted so far.
func (f *freezer) freeze() { f.epoch.Add(1) }

func (f *freezer) Accept() (net.Conn, error) {
	conn, err := f.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &freezable{Conn: conn, listener: f, epoch: f.epoch.Load()}, nil
}

type freezable struct {
	net.Conn
	listener *freezer
	epoch    int32
}

func (c *freezable) Write(p []byte) (int, error) {
	if c.listener.epoch.Load() != c.epoch {
		return len(p), nil
	}
	return c.Conn.Write(p)
}
