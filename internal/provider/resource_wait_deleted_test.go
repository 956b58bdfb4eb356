package provider

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"terraform-provider-k8s/internal/acctest"
)

const heldByFinalizer = "finalizers: [example.com/hold]"

// dropFinalizers lets the deletion of an object finish, if it is still there.
func dropFinalizers(c *acctest.Cluster, object string) {
	if c.Get(object) != nil {
		c.Kubectl("patch", object, "--type=merge", "--patch", "metadata: {finalizers: null}")
	}
}

func TestAccWaitDeletedSaysWhatIsLeft(t *testing.T) {
	t.Parallel()
	c, doomed := acctest.New(t), acctest.New(t)
	defineKind(c, c.Group(), "Widget")
	c.Apply(configMapYAML("stuck", "", heldByFinalizer, "labels: {old: x}") + configMapYAML("untouched", "", "labels: {old: x}") + widgetYAML(c, "one"))
	doomed.Apply(configMapYAML("stuck", "", heldByFinalizer))
	t.Cleanup(func() { dropFinalizers(c, "configmap/stuck"); dropFinalizers(doomed, "configmap/stuck") })
	c.Delete("configmap/stuck", "namespace/"+doomed.Namespace)
	awaitKubectl(t, c, "get --output=json namespace/"+doomed.Namespace, "SomeFinalizersRemain")
	began := c.Get("configmap/stuck").GetDeletionTimestamp().UTC().Format("15:04:05")
	blind := c.WithRole(`[{apiGroups: [""], resources: [pods], verbs: [list]}]`)

	cases := gateCases{
		"absent":           {arguments: objectNamed("ConfigMap", "absent")},
		"no_match":         {arguments: objectsOf("ConfigMap", `label_selector = "old=y"`)},
		"absent_namespace": {arguments: objectsOf("Pod", `namespace = "$NS-absent"`)},
		"absent_manifest":  {arguments: manifestArgument(configMapYAML("absent", "") + "---\napiVersion: gone.$GROUP/v1\nkind: Sprocket\nmetadata: {name: a}")},
		"kind_is_gone":     {arguments: objectsOf("Sprocket", `api_version = "gone.$GROUP/v1"`)},
		"left": {
			soonTimeout + objectsOf("ConfigMap", `label_selector = "old=x"`),
			failsWith("Timed out", "still exists").showing("ConfigMap $NS/stuck", "example.com/hold", began, "ConfigMap $NS/untouched"),
		},
		"left_of_manifest": {soonTimeout + manifestArgument(configMapYAML("absent", "")+configMapYAML("untouched", "a: b")), failsWith("$NS/untouched still exists")},
		"namespace": {
			soonTimeout + objectNamed("Namespace", doomed.Namespace), failsWith("Timed out", doomed.Namespace).showing("example.com/hold", "configmaps"),
		},
		"unresolved_kind":   {objectsOf("Sprocket"), failsWith("Sprocket").showing("invalid", "api_version")},
		"misspelt_built_in": {objectsOf("Deploymnet", `api_version = "apps/v1"`), failsWith("Deploymnet").showing("invalid", "Deployment")},
		"misspelt_custom":   {objectsOf("Widgte", `api_version = "$GROUP/v1"`), failsWith("Widgte").showing("invalid", "Widget")},
		"unserved_version":  {soonTimeout + objectsOf("Widget", `api_version = "$GROUP/v2"`), failsWith("Widget")},
		"could_not_look":    {soonTimeout + "provider = k8s.blind\n" + objectNamed("ConfigMap", "absent"), failsWith("could not be read").showing("configmaps")},
	}
	d := newGateDir(t, c, c.Provider()+blind.Provider(`alias = "blind"`)+strings.NewReplacer("k8s_wait_ready", "k8s_wait_deleted", waitOnce, "").Replace(cases.config()))
	o := d.apply()
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) { o.checkIn(t, "k8s_wait_deleted."+name, tc.want) })
	}
	if d.State("k8s_wait_deleted.left") != nil {
		t.Error("A failed create was stored.")
	}
	if live := c.Get("configmap/untouched"); live == nil || live.GetDeletionTimestamp() != nil {
		t.Error("The wait deleted something.")
	}
}

func TestAccWaitDeletedHoldsAnApply(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	defineKind(c, c.Group(), "Widget")
	c.Apply(configMapYAML("old", "", heldByFinalizer) + widgetYAML(c, "one"))
	t.Cleanup(func() { dropFinalizers(c, "configmap/old") })
	const old = "k8s_wait_deleted.old"
	config := func(lines ...string) string {
		return deletedGate("old", append(lines, objectNamed("ConfigMap", "old"))...)
	}
	d := newGateDir(t, c, config()+deletedGate("kind", objectsOf("widgets.$GROUP")))

	apply := d.start()
	apply.awaitProgress("$NS/old is progressing", "$NS/one is progressing")
	c.Delete("configmap/old", "crd/widgets."+c.Group())
	apply.awaitProgress("$NS/old is terminating", "Passed")
	apply.staysHeld(time.Second)
	dropFinalizers(c, "configmap/old")
	o := apply.finish()
	o.check(old, wantVerdict{})
	o.check("k8s_wait_deleted.kind", wantVerdict{})

	c.Apply(configMapYAML("old", ""))
	d.Plan().Expect(0)
	d.configure(config(soonTimeout, `triggers = { again = 1 }`))
	d.apply().check(old, wantVerdict{headline: []string{"still exists"}, results: map[string]any{"ready": false}})
	d.configure(config())
	d.Plan().Expect(2, old+" will be updated in-place")
	d.Destroy().Expect(0, "1 destroyed")
}

func TestAccWaitDeletedHoldsAControllersRemoval(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	c.Apply(configMapYAML("balancer", "", heldByFinalizer))
	t.Cleanup(func() { dropFinalizers(c, "configmap/balancer") })
	const drained = "k8s_wait_deleted.drained"
	config := func(timeout string) string {
		return `resource "terraform_data" "controller" {}
resource "terraform_data" "app" { depends_on = [k8s_wait_deleted.drained] }
` + deletedGate("drained", timeout, `during = "destroy"`, "depends_on = [terraform_data.controller]", objectNamed("ConfigMap", "balancer"))
	}
	d := newGateDir(t, c, config(soonTimeout))
	d.apply().succeeded()
	d.Plan().Expect(0)

	c.Delete("configmap/balancer")
	d.Destroy().Expect(1, "/balancer still exists", "example.com/hold")
	if d.State("terraform_data.app") != nil || d.State(drained) == nil || d.State("terraform_data.controller") == nil {
		t.Fatalf("Only the app should have gone:\n%s", d.RawState())
	}

	d.configure(config(`timeout = "5m"`))
	d.apply().succeeded()
	destroy := d.start("-destroy")
	destroy.awaitProgress("$NS/balancer is terminating")
	destroy.staysHeld(time.Second)
	dropFinalizers(c, "configmap/balancer")
	destroy.finish().succeeded()
	if d.State(drained) != nil || d.State("terraform_data.controller") != nil {
		t.Errorf("Something is left:\n%s", d.RawState())
	}
}

func TestAccWaitDeletedDoesNotTakeADeadClusterForAnEmptyOne(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	t.Cleanup(server.Close)
	d := newGateDir(t, c, fmt.Sprintf("provider \"k8s\" { host = %q }\n", server.URL)+
		deletedGate("drained", `timeout = "2s"`, `during = "destroy"`, objectsOf("Widget", `api_version = "$GROUP/v1"`)))
	d.Apply().Expect(0)
	d.Destroy().Expect(1, "could not be read", "state rm")
	d.Destroy().Expect(1, "could not be read")
}
