package provider

import (
	"encoding/base64"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"terraform-provider-k8s/internal/acctest"
)

func TestAccARedGateStaysRed(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	good, bad := acctest.Healthy().Deployment("web", 1), acctest.PullFails().Deployment("web", 1)
	config := func(release string) string {
		return readyGate("web", shortWindow, noSettling, objectNamed("Deployment", "web"), fmt.Sprintf("triggers = { release = %q }", release))
	}
	c.Apply(good)
	d := newGateDir(t, c, config("good"))
	d.apply().check("web", wantVerdict{})

	red := failsWith("is failing", acctest.UnpullableImage)
	red.results = map[string]any{"ready": false, "status": "failing", "triggers|release": "good"}
	c.Apply(bad)
	d.configure(config("bad"))
	d.apply().check("web", red)
	d.apply().check("web", red)
	d.configure(config("good"))
	d.apply().check("web", red)
	if status := d.State("k8s_wait_ready.web").Status; status != "" {
		t.Errorf("The gate is %s.", status)
	}

	c.Apply(good)
	d.apply().check("web", passesWith(map[string]any{"status": "ready"}))
	d.Plan().Expect(0)
}

func TestAccAFailedCreateStoresAndTouchesNothing(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	c.Apply(configMapYAML("settings", "mode: old"))
	before := c.Get("configmap/settings").GetResourceVersion()
	d := newGateDir(t, c, readyGate("app", shortWindow, `on_diff = "fail"`, manifestArgument(configMapYAML("settings", "mode: new")+configMapYAML("absent", "")))+
		`resource "terraform_data" "next" { depends_on = [k8s_wait_ready.app] }`)

	d.apply().check("app", failsWith("ConfigMap $NS/settings is failing"))
	if d.State("k8s_wait_ready.app") != nil || d.State("terraform_data.next") != nil {
		t.Errorf("Something was stored:\n%s", d.RawState())
	}
	if c.Get("configmap/settings").GetResourceVersion() != before || c.Get("configmap/absent") != nil {
		t.Error("The cluster was changed.")
	}
}

func TestAccCtrlCStopsTheWaitWithTheLastTable(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	c.Apply(configMapYAML("here", ""))
	const long = `timeout = "1h"`
	objects := objectNamed("ConfigMap", "here") + objectNamed("ConfigMap", "never")
	d := newGateDir(t, c, readyGate("updated", objectNamed("ConfigMap", "here")))
	d.apply().succeeded()

	d.configure(readyGate("updated", long, objectNamed("ConfigMap", "here"), objectNamed("ConfigMap", "not-yet")) +
		readyGate("created", long, objects) + readyGate("lenient", long, `on_failure = "warn"`, objectNamed("ConfigMap", "optional")))
	apply := d.start()
	apply.awaitProgress("$NS/never is missing", "$NS/not-yet is missing", "$NS/optional is missing")
	apply.Interrupt()
	o := apply.finish()
	o.check("created", failsWith("Interrupted", "ConfigMap $NS/never is missing").showing("OBJECT", "ConfigMap $NS/here"))
	o.check("lenient", failsWith("Interrupted"))
	o.check("updated", wantVerdict{headline: []string{"Interrupted"}, results: map[string]any{"ready": false}})
	if d.State("k8s_wait_ready.created") != nil {
		t.Error("An interrupted create was stored.")
	}
}

// decoyCluster points the environment at a server that no provider should call, and counts connections to it.
func decoyCluster(t *testing.T, d *gateDir) *atomic.Int64 {
	t.Helper()
	var dialled atomic.Int64
	server := httptest.NewUnstartedServer(http.NotFoundHandler())
	server.Config.ConnState = func(net.Conn, http.ConnState) { dialled.Add(1) }
	server.Start()
	t.Cleanup(server.Close)
	d.WriteFile("decoy", fmt.Sprintf(`apiVersion: v1
kind: Config
current-context: decoy
clusters: [{name: decoy, cluster: {server: %q}}]
contexts: [{name: decoy, context: {cluster: decoy}}]`, server.URL))
	path := filepath.Join(d.Dir, "decoy")
	d.Env = append(d.Env, "KUBECONFIG="+path, "KUBE_CONFIG_PATH="+path)
	return &dialled
}

func TestAccAClusterOfTheSameApplyIsNotDialledAtPlanTime(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	c.Apply(configMapYAML("settings", ""))
	settings := objectNamed("ConfigMap", "settings")
	config := fmt.Sprintf(`
resource "terraform_data" "cluster" { input = %q }
provider "k8s" { config_path = terraform_data.cluster.output }
`, c.Kubeconfig) + readyGate("plain", settings) + readyGate("rechecked", settings, `recheck = "when_not_ready"`) +
		deletedGate("gone", objectNamed("ConfigMap", "absent"))
	d := newGateDir(t, c, config+namespacedBlock(`data "k8s_status"`, "early", []string{settings})+
		`output "early" { value = data.k8s_status.early.status }`)
	dialled := decoyCluster(t, d)

	d.Plan().Expect(2, "4 to add", `early = "unknown"`, "Warning:", "depends_on")
	d.configure(config)
	d.apply().succeeded().check("rechecked", wantVerdict{})
	d.Plan().Expect(0)

	first := d.result("plain", "id")
	d.Plan("-replace=terraform_data.cluster", "-out=plan").Expect(2, "1 to add, 3 to change, 1 to destroy")
	d.apply("plan").succeeded()
	if d.result("plain", "id") == first {
		t.Error("The gate did not run on the new cluster.")
	}

	d.configure(`provider "k8s" { config_path = "" }` + "\n" + readyGate("empty", soonTimeout, settings))
	d.apply().check("empty", failsWith("cannot connect").showing("config_path"))
	if dialled.Load() != 0 {
		t.Error("The cluster in the environment stood in for the configured one.")
	}
}

func TestAccAReplacedClusterIsGatedAgainAndADeadOneStillPlans(t *testing.T) {
	t.Parallel()
	c, replacement := acctest.New(t), acctest.NewControlPlane(t)
	c.Apply(configMapYAML("settings", ""))
	settings := objectNamed("ConfigMap", "settings")
	config := `provider "k8s" { config_path = "kubeconfig" }` + "\n" +
		readyGate("plain", soonTimeout, settings) + readyGate("rechecked", soonTimeout, settings, `recheck = "when_not_ready"`)
	d := newGateDir(t, c, config)
	use := func(cluster *acctest.Cluster) {
		d.WriteFile("kubeconfig", cluster.Kubectl("config", "view", "--flatten", "--minify"))
	}
	use(c)
	d.apply().succeeded()

	use(replacement.Cluster)
	d.apply().check("plain", failsWith("ConfigMap $NS/settings is missing"))
	replacement.Kubectl("create", "namespace", c.Namespace)
	replacement.Kubectl("create", "configmap", "settings", "--namespace", c.Namespace)
	d.apply().succeeded()

	replacement.StopAPIServer()
	d.Plan().Expect(0, "Warning:", "state is kept")
	d.configure(config + readyGate("added", settings))
	d.Plan().Expect(2, "1 to add, 0 to change")
	if err := os.Remove(filepath.Join(d.Dir, "kubeconfig")); err != nil {
		t.Fatal(err)
	}
	d.Destroy().Expect(0, "2 destroyed")
}

func TestAccSecretValuesGoNowhere(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	const live, extra, desired = "live-hunter2-value", "extra-hunter3-value", "desired-hunter4-value"
	secret := func(data string) string {
		return "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData: {" + data + "}\n"
	}
	// A client-side apply copies the values into an annotation.
	c.Apply(secret("password: " + live + ", extra: " + extra))
	manifest := manifestArgument(secret("password: " + desired))
	exported := manifestArgument(fmt.Sprintf(`apiVersion: v1
kind: Secret
metadata: {name: db, annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"stringData":{"password":"%[1]s"}}'}}
stringData: {password: %[1]s}`, desired))
	rule := func(line string) string { return soonTimeout + shortWindow + objectNamed("Secret", "db", line) }
	cases := gateCases{
		"fail":       {manifest + shortWindow + `on_diff = "fail"`, failsWith("Secret $NS/db is failing").showing("password")},
		"wait":       {manifest + soonTimeout, failsWith("Secret $NS/db is outdated").showing("password")},
		"report":     {manifest + `on_diff = "report"`, passesWith(map[string]any{"differences|#": 1, "differences|0|path": "data.password"}).warns("password")},
		"exported":   {exported + `on_diff = "report"`, wantVerdict{}.warns("password")},
		"rule":       {rule(`ready_when = "data.password == 'x'"`), failsWith("Timed out")},
		"annotation": {rule(`ready_when = "metadata.annotations['kubectl.kubernetes.io/last-applied-configuration'] == 'x'"`), failsWith("Timed out")},
		"rule_error": {rule(`ready_when = "timestamp(data.password) > timestamp(0)"`), failsWith("Secret $NS/db")},
	}
	d := newGateDir(t, c, cases.config())
	d.Env = append(d.Env, "TF_LOG=TRACE", "TF_LOG_PATH="+filepath.Join(d.Dir, "log"))
	o := cases.check(d.apply())

	forms := func(values ...string) (all []string) {
		for _, value := range values {
			all = append(all, value, base64.StdEncoding.EncodeToString([]byte(value)))
		}
		return all
	}
	mustNotHold(t, "The state", d.RawState(), forms(live, extra)...)
	mustNotHold(t, "The output", o.Output, forms(live, extra)...)
	// Terraform itself stores the manifest argument, and quotes configuration in JSON diagnostics.
	for what, text := range map[string]string{
		"The diagnostics": o.String(), "The progress": d.Progress(), "The log": d.read("log"),
		"The results": fmt.Sprint(d.result("report", "diff"), d.result("report", "differences"), d.result("report", "summary"),
			d.result("report", "objects"), d.result("exported", "diff"), d.result("exported", "differences")),
	} {
		mustNotHold(t, what, text, forms(live, extra, desired)...)
	}
	if log := (acctest.Result{Output: d.read("log")}); !log.Contains("/db is outdated") {
		t.Error("The log has no progress lines.")
	}
}
