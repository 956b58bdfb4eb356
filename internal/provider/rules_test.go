package provider

import (
	"fmt"
	"testing"
	"time"

	"terraform-provider-k8s/internal/acctest"
)

func TestAccTheUsersOwnRules(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	defineKind(c, c.Group(), "Widget")
	c.Apply(widgetYAML(c, "synced", "labels: {pool: a}") + widgetYAML(c, "good", "labels: {pool: a}") +
		widgetYAML(c, "opaque") + widgetYAML(c, "blank") + widgetYAML(c, "stale"))
	for name, status := range map[string]string{
		"synced": `{conditions: [{type: Ready, status: "False", reason: Creating}, {type: Synced, status: "True"}]}`,
		"good":   `{` + readyCondition + `, shards: 3, zones: [a, b], url: "https://example.com"}`,
		"opaque": `{colour: mauve}`,
		"stale":  `{observedGeneration: 1, colour: mauve, ` + readyCondition + `}`,
	} {
		c.PatchStatus(widgetRef(c, name), status)
	}
	c.Kubectl("patch", widgetRef(c, "stale"), "--type=merge", "--patch", "spec: {size: 2}")

	const mauve, pass = `ready_when = "status.colour == 'mauve'"`, "on_unknown = \"pass\"\n"
	pool := func(n int) string {
		return objectsOf("widgets.$GROUP", `label_selector = "pool=a"`, fmt.Sprintf("min_ready = %d", n))
	}
	gateCases{
		"conditions":        {arguments: widgetNamed("synced", `conditions = { Synced = "True", Ready = "False" }`)},
		"conditions_unmet":  {soonTimeout + widgetNamed("good", `conditions = { Synced = "True" }`), failsWith("Timed out", "Synced")},
		"conditions_stale":  {soonTimeout + widgetNamed("stale", `conditions = { Ready = "True" }`), failsWith("Timed out", "generation")},
		"ready_when":        {arguments: widgetNamed("opaque", mauve)},
		"ready_when_object": {arguments: widgetNamed("good", `ready_when = "object.status.shards > spec.size"`)},
		"ready_when_false": {
			soonTimeout + widgetNamed("opaque", `ready_when = "status.colour == 'teal'"`), failsWith("Timed out").showing("status.colour == 'teal'", "mauve"),
		},
		"ready_when_missing_field": {soonTimeout + widgetNamed("blank", mauve), failsWith("Timed out", "is progressing")},
		"ready_when_stale":         {soonTimeout + widgetNamed("stale", mauve), failsWith("Timed out", "generation")},
		"failed_when_comes_first": {
			`error_window = "1h"` + "\n" + widgetNamed("opaque", mauve, `failed_when = "status.colour != ''"`), failsWith("has failed").showing("status.colour"),
		},
		"failed_when_false": {arguments: widgetNamed("good", `failed_when = "status.error != ''"`)},
		"min_ready":         {pool(1), passesWith(map[string]any{"counts|ready": 1, "counts|progressing": 1})},
		"min_ready_unmet":   {soonTimeout + pool(2), failsWith("Timed out").showing("synced")},
		"outputs": {
			widgetNamed("good", `outputs = { url = "status.url", shards = "status.shards", zones = "status.zones" }`),
			passesWith(map[string]any{"outputs|url": "https://example.com", "outputs|shards": "3", "outputs|zones": `["a","b"]`}),
		},
		"output_without_value":   {soonTimeout + widgetNamed("good", `outputs = { port = "status.port" }`), failsWith("Timed out", "port")},
		"unknown_waits":          {soonTimeout + widgetNamed("opaque"), failsWith("Timed out", "is unknown").showing("ready_when")},
		"no_status_is_not_that":  {soonTimeout + pass + widgetNamed("blank"), failsWith("Timed out", "is progressing").showing(`until = "exists"`)},
		"unready_is_not_unknown": {soonTimeout + pass + widgetNamed("synced"), failsWith("Timed out", "is progressing")},
		"unknown_passes":         {arguments: pass + widgetNamed("opaque")},
	}.run(t, c)
}

func TestAccAServiceWaitsForItsEndpoints(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	c.Apply(acctest.Healthy().Deployment("web", 1))
	c.Kubectl("expose", "deployment/web", "--port=80")
	c.Kubectl("rollout", "status", "deployment/web", "--timeout=3m")
	apply := newGateDir(t, c, readyGate("web", objectNamed("svc", "web", "min_endpoints = 2"))).start()
	apply.awaitProgress("Service $NS/web is progressing")
	apply.staysHeld(2 * time.Second)
	c.Kubectl("scale", "deployment/web", "--replicas=2")
	apply.finish().check("web", wantVerdict{})
}

func TestAccALoadBalancersHostnameFeedsAnotherResource(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	// No cloud answers to this class, so the test is the only one to write the status.
	c.Apply(`{apiVersion: v1, kind: Service, metadata: {name: front},
  spec: {type: LoadBalancer, loadBalancerClass: example.com/none, allocateLoadBalancerNodePorts: false, ports: [{port: 80}]}}`)
	assign := func(host string) { c.PatchStatus("service/front", "loadBalancer: {ingress: [{hostname: "+host+"}]}") }
	d := newGateDir(t, c, readyGate("front", `recheck = "when_not_ready"`,
		objectNamed("Service", "front", `outputs = { host = "status.loadBalancer.ingress[0].hostname" }`))+
		`resource "terraform_data" "dns" { input = k8s_wait_ready.front.outputs.host }`)
	expectRecord := func(host string) {
		t.Helper()
		if got := d.result("terraform_data.dns", "output|value"); got != host {
			t.Errorf("The record is %v, want %s.", got, host)
		}
	}

	apply := d.start()
	apply.awaitProgress("Service $NS/front is progressing")
	assign("one.example.com")
	apply.finish().succeeded()
	expectRecord("one.example.com")
	d.Plan().Expect(0)

	assign("two.example.com")
	d.apply().succeeded()
	expectRecord("two.example.com")
	d.Plan().Expect(0)
}

func TestAccTheProvidersRuleIsForEveryGate(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	defineKind(c, c.Group(), "Widget")
	c.Apply(widgetYAML(c, "mauve") + widgetYAML(c, "teal"))
	c.PatchStatus(widgetRef(c, "mauve"), "colour: mauve")
	c.PatchStatus(widgetRef(c, "teal"), "{colour: teal, "+readyCondition+"}")
	gateCases{"unread": {soonTimeout + noSettling + widgetNamed("mauve"), failsWith("is unknown").showing("rule {", "status.colour")}}.run(t, c)

	rule := func(colour string) string {
		return c.Provider("rule {", `kind = "Widget"`, `api_version = "$GROUP/v1"`, `ready_when = "status.colour == '`+colour+`'"`, "}")
	}
	passing := readyGate("named", widgetNamed("mauve")) + readyGate("manifest", manifestArgument(widgetYAML(c, "mauve"))) +
		readyGate("own_rule", widgetNamed("teal", `conditions = { Ready = "True" }`))
	d := newGateDir(t, c, rule("mauve")+passing+readyGate("unmet", soonTimeout, widgetNamed("teal"))+
		namespacedBlock(`data "k8s_status"`, "look", []string{widgetNamed("mauve")}))
	o := d.apply()
	for _, name := range []string{"named", "manifest", "own_rule", "data.k8s_status.look"} {
		o.check(name, wantVerdict{})
	}
	o.check("unmet", failsWith("ready_when is false"))
	d.configure(rule("red") + passing)
	d.Plan().Expect(0)
}

func TestAccAKindsSchemaShowsThatItsStatusWillSayNoMore(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	kind := func(name, status string) {
		d := newCRD(c, name)
		d.versions = fmt.Sprintf(`{name: v1, served: true, storage: true, subresources: {status: {}},
		  schema: {openAPIV3Schema: {type: object, properties: {status: {type: object, properties: {%s}}}}}}`, status)
		installCRD(t, c, d)
		awaitKubectl(t, c, "get --raw /openapi/v3/apis/"+c.Group()+"/v1", name)
		c.Apply(d.object("a"))
	}
	kind("Mute", "")
	kind("Gauge", "leased: {type: integer}")
	cases := gateCases{"mute": {arguments: objectNamed("mutes.$GROUP", "a")}, "gauge": {arguments: noSettling + objectNamed("gauges.$GROUP", "a")}}
	apply := newGateDir(t, c, cases.config()).start()
	apply.awaitProgress("Gauge.$GROUP $NS/a is progressing")
	apply.staysHeld(time.Second)
	c.PatchStatus("gauges."+c.Group()+"/a", "leased: 3")
	cases.check(apply.finish())
}

func TestAccTheProvidersRulesAreForEveryGate(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	defineKind(c, c.Group(), "Widget")
	for _, colour := range []string{"green", "red", "amber"} {
		c.Apply(widgetYAML(c, colour))
		c.PatchStatus(widgetRef(c, colour), "colour: "+colour)
	}
	provider := func(key string) string {
		return c.Provider("rules = [" + acctest.Quote("group: $GROUP\n"+key+`:
- {state: failed, when: "status.colour == 'red'", message: "'it is red'"}
- {state: ready, when: "status.colour == 'green'"}`) + "]")
	}
	cases := gateCases{
		"green":        {arguments: widgetNamed("green")},
		"red":          {widgetNamed("red"), failsWith("it is red").showing("rules[0], line 1")},
		"overruled":    {arguments: widgetNamed("red", `ready_when = "has(status.colour)"`)},
		"failing_when": {`error_window = "1s"` + "\n" + widgetNamed("amber", `failing_when = "status.colour == 'amber'"`), failsWith("failing_when is true")},
		"timeout":      {widgetNamed("amber", `timeout = "3s"`), failsWith("Timed out after 3s", "amber")},
	}
	d := newGateDir(t, c, provider("states")+cases.config())
	cases.check(d.apply())

	d.configure(provider("stats") + cases.config())
	d.Plan().Expect(1, "Line 2", `"stats"`)
}
