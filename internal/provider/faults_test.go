package provider

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"terraform-provider-k8s/internal/acctest"
)

func startGate(t *testing.T, config string) *acctest.Process {
	return acctest.NewTerraform(t, config).StartApply()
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
	awaitKubectl(t, c.Cluster, "get --raw /apis/example.com/v1", "parts")
	c.Apply(`{apiVersion: example.com/v1, kind: Part, metadata: {name: kept}}`)
	late := objectNamed("ConfigMap", "late")

	middle := startGate(t, gateOf(c.Cluster, "k8s_wait_ready", late))
	deleted := startGate(t, gateOf(c.Cluster, "k8s_wait_deleted", objectNamed("Part", "kept", `api_version = "example.com/v1"`)))
	middle.AwaitProgress("is missing")
	deleted.AwaitProgress("deletion has not begun")
	// This one starts last, so that its time cannot run out before the server stops.
	expires := startGate(t, gateOf(c.Cluster, "k8s_wait_ready", late+`timeout = "20s"`))
	expires.AwaitProgress("is missing")

	c.StopAPIServer()
	start := startGate(t, gateOf(c.Cluster, "k8s_wait_ready", late+objectNamed("Part", "kept")))
	start.AwaitProgress("unreachable")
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

// gate waits for the late ConfigMap through the proxy.
func (p *clusterProxy) gate(c *acctest.Cluster, credentials, arguments string) string {
	return fmt.Sprintf("provider \"k8s\" {\nhost = %q\ninsecure = true\n%s\n}\nresource \"k8s_wait_ready\" \"gate\" {\nnamespace = %q\n%s%s\n}",
		p.URL, credentials, c.Namespace, objectNamed("ConfigMap", "late"), arguments)
}

func execBlock(script string) string {
	return "exec {\napi_version = \"client.authentication.k8s.io/v1\"\ncommand = \"sh\"\nargs = [\"-c\", " + acctest.Quote(script) + "]\n}"
}

func TestAccFaultsOnTheWayAreRiddenOut(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	p := newTLSProxy(t, c)
	var requests, watches atomic.Int32
	p.on(func(w http.ResponseWriter, r *http.Request) bool {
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
	p := newTLSProxy(t, c)
	// Shorter than the limit on a silent watch, and the last look would be silent too: only a ping can save it.
	run := startGate(t, p.gate(c, "", `timeout = "60s"`))
	run.AwaitProgress("is missing")
	p.connections.freeze()
	c.Apply(lateConfigMap)
	run.Wait().Expect(0)
}

func TestAccATokenThatExpiresDuringTheWait(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	p := newTLSProxy(t, c)
	token := filepath.Join(t.TempDir(), "token")
	issue := func(value string) {
		credential := `{"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": {"token": "` + value + `"}}`
		if err := os.WriteFile(token, []byte(credential), 0o600); err != nil {
			t.Fatal(err)
		}
		p.on(func(w http.ResponseWriter, r *http.Request) bool {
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
	static.AwaitProgress("is missing")
	renewed.AwaitProgress("is missing")

	issue("second")
	static.Wait().Expect(1, "rejected the credentials", "use an exec block")
	c.Apply(lateConfigMap)
	renewed.Wait().Expect(0)
}

func TestAccAPluginThatHangsOrFailsIsNamed(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	p := newTLSProxy(t, c)
	hang := execBlock("while [ -d '" + t.TempDir() + "' ]; do sleep 0.5; done")
	acctest.NewTerraform(t, p.gate(c, hang, `timeout = "2s"`)).Apply().Expect(1, "Timed out after 2s", `plugin "sh" has not answered`)

	fails := execBlock(`printf 'the login has \033[31m%s\n' expired >&2; exit 9`)
	const said = "Run the plugin by hand"
	lenient := acctest.NewTerraform(t, p.gate(c, fails, "error_window = \"1s\"\non_failure = \"warn\""))
	lenient.Apply().Expect(0, `plugin "sh" failed`, "exit code 9", said)
	mustNotHold(t, "The state", lenient.RawState(), "expired")
	lenient.SetConfig(p.gate(c, fails, `error_window = "1s"`) + "\n" + crdGate(`error_window = "1s"`, newCRD(c, "Widget")))
	if result := lenient.Apply().Expect(1, `plugin "sh" failed`, "exit code 9"); strings.Count(strings.Join(strings.Fields(result.Output), " "), said) != 2 {
		t.Errorf("Each resource must say how to hear the plugin:\n%s", result.Output)
	}
}
