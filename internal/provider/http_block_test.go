package provider

import (
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"terraform-provider-k8s/internal/acctest"
)

func httpCheck(lines ...string) string { return "http {\n" + strings.Join(lines, "\n") + "\n}\n" }

// newSite serves on loopback until the test ends.
func newSite(t *testing.T, start func(http.Handler) *httptest.Server, handler http.HandlerFunc) *httptest.Server {
	site := start(handler)
	t.Cleanup(site.Close)
	return site
}

// serveService answers in the place of an application behind the API server's proxy, at a path below the namespace's services.
func (p *clusterProxy) serveService(path string, body func() string) {
	p.on(func(w http.ResponseWriter, r *http.Request) bool {
		if strings.HasSuffix(r.URL.RequestURI(), "/services/"+path) {
			fmt.Fprint(w, body())
		}
		return strings.Contains(r.URL.Path, "/proxy")
	})
}

func TestAccAURLIsWaitedForWithNoCluster(t *testing.T) {
	t.Parallel()
	var up, leaked atomic.Bool
	elsewhere := newSite(t, httptest.NewServer, func(_ http.ResponseWriter, r *http.Request) {
		leaked.CompareAndSwap(false, strings.Contains(fmt.Sprint(r.Header), marker))
	})
	site := newSite(t, httptest.NewTLSServer, func(w http.ResponseWriter, r *http.Request) {
		switch token := r.Header.Get("X-Token"); {
		case r.URL.Path == "/moved":
			http.Redirect(w, r, elsewhere.URL, http.StatusFound)
		case r.URL.Path == "/echo":
			http.Error(w, "bad token "+token+r.URL.RawQuery, http.StatusUnauthorized)
		case up.Load() && token == marker:
			fmt.Fprint(w, "version 2")
		default:
			fmt.Fprint(w, "version 1")
		}
	})
	closed := httptest.NewServer(nil)
	closed.Close()

	trusted := "ca_certificate = " + acctest.Quote(string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: site.Certificate().Raw})))
	call := func(url string, lines ...string) string {
		return httpCheck(append(lines, fmt.Sprintf("url = %q", url), `headers = { X-Token = "`+marker+`" }`)...)
	}
	cases := gateCases{
		"new_version": {call(site.URL, trusted, `body_matches = "version 2"`), passesWith(map[string]any{"counts|ready": 1})},
		"insecure":    {arguments: call(site.URL, "insecure = true")},
		"redirected":  {arguments: call(site.URL+"/moved", trusted)},
		"listed_code": {arguments: call(site.URL+"/moved", trusted, "status = [302]")},
		"untrusted":   {soonTimeout + shortWindow + call(site.URL), failsWith("Timed out", "its certificate is not valid")},
		"refused":     {soonTimeout + call(closed.URL), failsWith("Timed out", "connection refused")},
		"wrong_code": {
			soonTimeout + shortWindow + call(site.URL+"/echo?key="+marker, trusted), failsWith("Timed out", "it answers 401").showing("bad token (hidden)"),
		},
	}
	d := newGateDir(t, &acctest.Cluster{Namespace: "shop"}, `provider "k8s" {}`+"\n"+cases.config())
	apply := d.start()
	apply.awaitProgress("body_matches does not match")
	up.Store(true)
	mustNotHold(t, "What is shown", cases.check(apply.finish()).String()+d.Progress(), marker)
	if leaked.Load() {
		t.Error("A header followed a redirect to another host.")
	}
}

func TestAccAServiceIsCalledThroughTheAPIServer(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	proxy := newProxy(t, c)
	var version atomic.Int32
	proxy.serveService("https:web:api/proxy/version?full=1", func() string { return fmt.Sprint("version ", version.Load()) })
	check := httpCheck(`service = "web"`, `port = "api"`, `scheme = "https"`, `path = "/version?full=1"`, `body_matches = "version 1"`)
	d := newGateDir(t, c, proxy.provider()+readyGate("web", check)+
		namespacedBlock(`data "k8s_status"`, "web", []string{check, "depends_on = [k8s_wait_ready.web]"}))
	apply := d.start()
	apply.awaitProgress("$NS/web:api/version is progressing")
	version.Store(1)
	o := apply.finish()
	o.check("web", passesWith(map[string]any{"objects|HTTP/$NS/web:api/version|state": "ready"}))
	o.check("data.k8s_status.web", wantVerdict{})
}
