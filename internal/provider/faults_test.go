package provider

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"k8s.io/client-go/rest"

	"terraform-provider-k8s/internal/acctest"
)

// watchedApply is an apply whose progress the test can follow.
type watchedApply struct {
	*acctest.Process
	t    *testing.T
	file string
}

func startGate(t *testing.T, config string) watchedApply {
	tf := acctest.NewTerraform(t, config)
	file := filepath.Join(tf.Dir, "progress")
	tf.Env = append(tf.Env, "KUBE_PROGRESS_FILE="+file)
	return watchedApply{tf.StartApply(), t, file}
}

func (a watchedApply) awaitProgress(text string) {
	a.t.Helper()
	acctest.Eventually(a.t, 2*time.Minute, func() error {
		if lines, _ := os.ReadFile(a.file); !strings.Contains(string(lines), text) {
			return fmt.Errorf("no %q in the progress:\n%s\n%s", text, lines, a.Output())
		}
		return nil
	})
}

const lateConfigMap = `{apiVersion: v1, kind: ConfigMap, metadata: {name: late}}`

// TestAccABrokenControlPlane runs its cases in turn, since they share one that they break.
func TestAccABrokenControlPlane(t *testing.T) {
	t.Parallel()
	c := acctest.NewControlPlane(t)
	c.Apply(`{apiVersion: apiregistration.k8s.io/v1, kind: APIService, metadata: {name: v1.dead.example.com},
	  spec: {group: dead.example.com, version: v1, groupPriorityMinimum: 1, versionPriority: 1, insecureSkipTLSVerify: true,
	    service: {namespace: default, name: absent}}}`)
	c.Apply(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: parts.example.com},
	  spec: {group: example.com, scope: Namespaced, names: {kind: Part, plural: parts},
	    versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}}`)
	c.Kubectl("wait", "--for=condition=Established", "crd/parts.example.com")
	c.Apply(`{apiVersion: example.com/v1, kind: Part, metadata: {name: kept}}`)
	late := objectOf("ConfigMap", "late")

	middle := startGate(t, gateOf(c.Cluster, "k8s_wait_ready", late))
	expires := startGate(t, gateOf(c.Cluster, "k8s_wait_ready", late+`timeout = "20s"`))
	deleted := startGate(t, gateOf(c.Cluster, "k8s_wait_deleted", objectOf("Part", "kept", `api_version = "example.com/v1"`)))
	middle.awaitProgress("is missing")
	expires.awaitProgress("is missing")
	deleted.awaitProgress("deletion has not begun")

	c.StopAPIServer()
	start := startGate(t, gateOf(c.Cluster, "k8s_wait_ready", late+objectOf("Part", "kept")))
	start.awaitProgress("unreachable")
	expires.Wait().Expect(1, "Timed out", "is unreachable", "last seen missing")

	c.StartAPIServer()
	c.Apply(lateConfigMap)
	middle.Wait().Expect(0)
	start.Wait().Expect(0)
	if !deleted.Running() {
		t.Fatalf("the restart was taken for a deletion:\n%s", deleted.Output())
	}
	c.Kubectl("delete", "--raw", "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/parts.example.com")
	deleted.Wait().Expect(0)
}

// faultyProxy stands on loopback in front of the test cluster.
type faultyProxy struct {
	*httptest.Server
	connections freezer
	// fault, if set, may answer in the cluster's place, and reports whether it did.
	fault atomic.Pointer[func(http.ResponseWriter, *http.Request) bool]
}

func newFaultyProxy(t *testing.T, c *acctest.Cluster) *faultyProxy {
	config := c.RESTConfig()
	target, err := url.Parse(config.Host)
	if err != nil {
		t.Fatal(err)
	}
	forward := &httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(target)
			r.Out.Header.Del("Authorization")
		},
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) },
	}
	if forward.Transport, err = rest.TransportFor(config); err != nil {
		t.Fatal(err)
	}
	p := &faultyProxy{}
	p.Server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if fault := p.fault.Load(); fault == nil || !(*fault)(w, r) {
			forward.ServeHTTP(w, r)
		}
	}))
	p.connections.Listener = p.Listener
	p.EnableHTTP2, p.Listener = true, &p.connections
	p.StartTLS()
	t.Cleanup(func() {
		p.CloseClientConnections()
		p.Close()
	})
	return p
}

func (p *faultyProxy) set(fault func(http.ResponseWriter, *http.Request) bool) {
	p.fault.Store(&fault)
}

// gate waits for the late ConfigMap through the proxy.
func (p *faultyProxy) gate(c *acctest.Cluster, credentials, arguments string) string {
	return fmt.Sprintf("provider \"k8s\" {\nhost = %q\ninsecure = true\n%s\n}\nresource \"k8s_wait_ready\" \"gate\" {\nnamespace = %q\n%s%s\n}",
		p.URL, credentials, c.Namespace, objectOf("ConfigMap", "late"), arguments)
}

func execBlock(script string) string {
	return "exec {\napi_version = \"client.authentication.k8s.io/v1\"\ncommand = \"sh\"\nargs = [\"-c\", " + acctest.Quote(script) + "]\n}"
}

func TestAccFaultsOnTheWayAreRiddenOut(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	p := newFaultyProxy(t, c)
	var requests, watches atomic.Int32
	p.set(func(w http.ResponseWriter, r *http.Request) bool {
		switch n := requests.Add(1); {
		case n <= 2:
			w.Header().Set("Retry-After", "1")
			w.WriteHeader(http.StatusTooManyRequests)
		case n <= 6:
			w.WriteHeader(http.StatusServiceUnavailable)
		case !r.URL.Query().Has("watch") || watches.Add(1) > 3:
			return false
		case watches.Load() == 1:
			fmt.Fprint(w, `{"type": "ERROR", "object": {"kind": "Status", "code": 410, "message": "too old"}}`)
		case watches.Load() == 2:
			fmt.Fprint(w, `{"type": "ADD`)
		}
		return true
	})
	run := startGate(t, p.gate(c, "", ""))
	acctest.Eventually(t, time.Minute, func() error {
		if watches.Load() <= 3 {
			return fmt.Errorf("only %d watches:\n%s", watches.Load(), run.Output())
		}
		return nil
	})
	c.Apply(lateConfigMap)
	run.Wait().Expect(0)
}

func TestAccAConnectionThatGoesSilentIsReplaced(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	p := newFaultyProxy(t, c)
	// Shorter than the limit on a silent watch, and the last look would be silent too: only a ping can save it.
	run := startGate(t, p.gate(c, "", `timeout = "60s"`))
	run.awaitProgress("is missing")
	p.connections.freeze()
	c.Apply(lateConfigMap)
	run.Wait().Expect(0)
}

func TestAccATokenThatExpiresDuringTheWait(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	p := newFaultyProxy(t, c)
	token := filepath.Join(t.TempDir(), "token")
	issue := func(value string) {
		credential := `{"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": {"token": "` + value + `"}}`
		if err := os.WriteFile(token, []byte(credential), 0o600); err != nil {
			t.Fatal(err)
		}
		p.set(func(w http.ResponseWriter, r *http.Request) bool {
			expired := r.Header.Get("Authorization") != "Bearer "+value
			if expired {
				w.WriteHeader(http.StatusUnauthorized)
			}
			return expired
		})
		p.CloseClientConnections()
	}
	issue("first")
	static := startGate(t, p.gate(c, `token = "first"`, `error_window = "2s"`))
	renewed := startGate(t, p.gate(c, execBlock("cat '"+token+"'"), `error_window = "2s"`))
	static.awaitProgress("is missing")
	renewed.awaitProgress("is missing")

	issue("second")
	static.Wait().Expect(1, "rejected the credentials", "use an exec block")
	c.Apply(lateConfigMap)
	renewed.Wait().Expect(0)
}

func TestAccAPluginThatHangsOrFailsIsNamed(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	p := newFaultyProxy(t, c)
	hang := execBlock("while [ -d '" + t.TempDir() + "' ]; do sleep 0.5; done")
	acctest.NewTerraform(t, p.gate(c, hang, `timeout = "2s"`)).Apply().Expect(1, "Timed out after 2s", `plugin "sh" has not answered`)
	acctest.NewTerraform(t, p.gate(c, execBlock("exit 9"), `error_window = "1s"`)).Apply().Expect(1, `plugin "sh" failed`, "exit code 9")
}
