package cluster_test

import (
	"context"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"terraform-provider-k8s/internal/readiness/cluster"
	"terraform-provider-k8s/internal/readiness/cluster/clustertest"
)

// serve starts a server on loopback that takes only this token, and returns settings without it.
func serve(t *testing.T, token string) (*clustertest.Server, cluster.Settings) {
	api := clustertest.New()
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer "+token {
			clustertest.Refuse(w, http.StatusUnauthorized, "Unauthorized")
			return
		}
		api.ServeHTTP(w, r)
	}))
	server.EnableHTTP2 = true
	server.StartTLS()
	t.Cleanup(server.Close)
	ca := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	return api, cluster.Settings{Host: &server.URL, ClusterCACertificate: new(string(ca))}
}

func connect(t *testing.T, settings cluster.Settings) *cluster.Client {
	t.Helper()
	client, err := cluster.Connect(settings, "test")
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func plugin(t *testing.T, script string) *cluster.Exec {
	return &cluster.Exec{
		APIVersion: "client.authentication.k8s.io/v1", Command: "sh", Args: []string{"-c", script},
		Env: map[string]string{"DIR": t.TempDir()},
	}
}

func TestAnExpiredTokenIsReplacedByThePluginUnnoticed(t *testing.T) {
	_, settings := serve(t, "2")
	settings.Exec = plugin(t, `echo >>"$DIR/runs"; printf '{"apiVersion": "client.authentication.k8s.io/v1",
	  "kind": "ExecCredential", "status": {"token": "%d"}}' $(wc -l <"$DIR/runs")`)
	if err := connect(t, settings).Ready(t.Context()); err != nil {
		t.Error(err)
	}
}

func TestAPluginThatFailsIsNamed(t *testing.T) {
	_, settings := serve(t, "t")
	settings.Exec = plugin(t, "exit 7")
	err := connect(t, settings).Ready(t.Context())
	if !cluster.Is(err, cluster.Untrusted) || !strings.Contains(err.Error(), `plugin "sh" failed`) || !strings.Contains(err.Error(), "exit code 7") {
		t.Errorf("got %v", err)
	}
}

func TestAPluginThatFailsIsQuoted(t *testing.T) {
	const byHand = "Run the plugin by hand, with the same arguments and environment, to see its output."
	for name, c := range map[string]struct{ script, want string }{
		"its last lines":  {`printf '1\n2\n\n3\r\n4' >&2; echo credential; exit 7`, "The plugin said: 2 3 4"},
		"a flood":         {`yes noise | head -n 2000 >&2; echo expired >&2; exit 7`, "The plugin said: noise noise expired"},
		"its environment": {`test -d "$DIR" && echo "$KUBERNETES_EXEC_INFO" | grep -o '"interactive":false' >&2; exit 7`, `The plugin said: "interactive":false`},
		"a key":           {`echo bad key 0123456789abcdefABCDEF0123456789/+ >&2; exit 7`, "The plugin said: bad key (masked)"},
		"silence":         {`exit 7`, byHand},
		"it then works":   {`echo chatter >&2; test -f "$DIR/ran" && exit; touch "$DIR/ran"; exit 7`, byHand},
	} {
		t.Run(name, func(t *testing.T) {
			_, settings := serve(t, "t")
			settings.Exec = plugin(t, c.script)
			err := cluster.AsError(connect(t, settings).Ready(t.Context()))
			if err == nil || err.Hint != c.want || !strings.HasSuffix(err.Message, "exit code 7") {
				t.Errorf("got %#v, want the hint %q", err, c.want)
			}
		})
	}
}

func TestAPluginThatKeepsFailingIsRunAgainOnlyOnce(t *testing.T) {
	_, settings := serve(t, "t")
	settings.Exec = plugin(t, `echo >>"$DIR/runs"; echo run $(wc -l <"$DIR/runs") >&2; exit 7`)
	client := connect(t, settings)
	for range 2 {
		if err := cluster.AsError(client.Ready(t.Context())); err == nil || err.Hint != "The plugin said: run 2" {
			t.Errorf("got %#v", err)
		}
	}
}

func TestAFailingPluginIsToldOfItsClusterIfItAsks(t *testing.T) {
	_, settings := serve(t, "t")
	settings.ConfigPath = new(filepath.Join(t.TempDir(), "config"))
	script := `echo "$KUBERNETES_EXEC_INFO" | grep -o '"server":"[^"]*"' >&2; exit 7`
	text := fmt.Sprintf(`---
{current-context: c, contexts: [{name: c, context: {user: u}}],
 users: [{name: u, user: {exec: {apiVersion: client.authentication.k8s.io/v1beta1, provideClusterInfo: true, command: sh, args: [-c, %q]}}}]}`, script)
	if err := os.WriteFile(*settings.ConfigPath, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := cluster.AsError(connect(t, settings).Ready(t.Context())); err == nil || !strings.Contains(err.Hint, *settings.Host) {
		t.Errorf("got %#v", err)
	}
}

func TestAPluginThatHangsDoesNotHoldTheCaller(t *testing.T) {
	_, settings := serve(t, "t")
	settings.Exec = plugin(t, `while [ -d "$DIR" ]; do sleep 0.1; done`)
	client := connect(t, settings)
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	if err := client.Ready(ctx); err == nil || !strings.Contains(client.Silence(), `plugin "sh"`) {
		t.Errorf("got %v, and %q", err, client.Silence())
	}
}

func TestAnOIDCTokenIsSent(t *testing.T) {
	token := "h." + base64.RawURLEncoding.EncodeToString(fmt.Appendf(nil, `{"exp": %d}`, time.Now().Add(time.Hour).Unix())) + ".s"
	_, settings := serve(t, token)
	settings.ConfigPath = new(filepath.Join(t.TempDir(), "config"))
	text := fmt.Sprintf(`---
{current-context: c, contexts: [{name: c, context: {user: u}}],
 users: [{name: u, user: {auth-provider: {name: oidc, config: {idp-issuer-url: %q, client-id: c, id-token: %s}}}}]}`, *settings.Host, token)
	if err := os.WriteFile(*settings.ConfigPath, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := connect(t, settings).Ready(t.Context()); err != nil {
		t.Error(err)
	}
}

func TestAnUntrustedCertificateIsAFaultOfAccess(t *testing.T) {
	_, settings := serve(t, "t")
	settings.ClusterCACertificate, settings.Token = nil, new("t")
	if err := connect(t, settings).Ready(t.Context()); !cluster.Is(err, cluster.Untrusted) {
		t.Errorf("got %v", err)
	}
	settings.Insecure = new(true)
	if err := connect(t, settings).Ready(t.Context()); err != nil {
		t.Error(err)
	}
}

func TestOnlyAWholeListIsEvidence(t *testing.T) {
	for _, body := range []string{``, `{}`, `[]`, `"ok"`, `{"items": [`, `{"items": [{"metadata": {}}]`, `{"items": [null]}`, `{"items": 3}`, `<html>`} {
		api := clustertest.New()
		api.Intercept(func(w http.ResponseWriter, _ *http.Request) bool {
			fmt.Fprint(w, body)
			return true
		})
		if objects, err := api.Client().List(t.Context(), cluster.Query{Kind: cluster.Pods}); !cluster.Is(err, cluster.Transient) {
			t.Errorf("%s gives %v, %v", body, objects, err)
		}
	}
}

func TestNamesStayTextInRequests(t *testing.T) {
	api := clustertest.New()
	api.Put(`{kind: Pod, metadata: {name: a, managedFields: [{manager: x}]}}`)
	client := api.Client()
	for name, want := range map[string]int{"a": 1, "a,metadata.namespace=default": 0, "a&x=": 0} {
		objects, err := client.List(t.Context(), cluster.Query{Kind: cluster.Pods, Name: name})
		if err != nil || len(objects) != want || want == 1 && objects[0].GetManagedFields() != nil {
			t.Errorf("%s gives %v, %v", name, objects, err)
		}
	}
	if _, err := client.Get(t.Context(), cluster.Pods, cluster.Key{Namespace: "..", Name: "a"}); !cluster.Is(err, cluster.Rejected) {
		t.Errorf("got %v", err)
	}
}

func TestDiscoveryOfAnOldServerOutlivesADeadGroup(t *testing.T) {
	api := clustertest.New()
	api.Intercept(func(w http.ResponseWriter, r *http.Request) bool {
		body, known := map[string]string{
			"/api":    `{"versions": ["v1"]}`,
			"/apis":   `{"groups": [{"name": "metrics.k8s.io", "versions": [{"version": "v1"}]}]}`,
			"/api/v1": `{"resources": [{"name": "pods", "kind": "Pod", "shortNames": ["po"], "namespaced": true}, {"name": "pods/status", "kind": "Pod"}]}`,
		}[r.URL.Path]
		if !known {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
		fmt.Fprint(w, body)
		return true
	})
	catalog, err := api.Client().Catalog(t.Context(), 0)
	if err != nil {
		t.Fatal(err)
	}
	if kinds := catalog.Find("po", ""); len(kinds) != 1 || kinds[0] != cluster.Pods || !catalog.Silent("metrics.k8s.io") {
		t.Errorf("got %v, silent = %t", kinds, catalog.Silent("metrics.k8s.io"))
	}
}

func TestAStreamOverHTTP2DeliversChangesInOrder(t *testing.T) {
	api, settings := serve(t, "t")
	settings.Token = new("t")
	api.Put(`{kind: Widget, metadata: {name: a}}`)
	signal := make(chan struct{}, 1)
	sub := connect(t, settings).Subscribe(cluster.Query{Kind: clustertest.Widgets, Namespace: "default"}, signal)
	defer sub.Close()

	var got []string
	for len(got) < 3 {
		<-signal
		changes, standing := sub.Drain()
		if standing.Err != nil {
			t.Fatal(standing.Err)
		}
		for _, change := range changes {
			if got = append(got, fmt.Sprint(change.Object.GetName(), " ", change.Deleted)); len(got) == 1 {
				api.Put(`{kind: Widget, metadata: {name: b}}`)
				api.Delete("Widget", "b")
			}
		}
	}
	if want := "a false, b false, b true"; strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}
