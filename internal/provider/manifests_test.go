package provider

import (
	"encoding/binary"
	"fmt"
	"os"
	"strings"
	"testing"
	"unicode/utf16"

	"terraform-provider-k8s/internal/acctest"
)

// wideFixture returns a file of the manifest package's, with names that are the test's own.
func wideFixture(t *testing.T, c *acctest.Cluster, name string) string {
	t.Helper()
	text, err := os.ReadFile("../readiness/manifest/testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.NewReplacer("wide-manifest", c.Namespace, "wide.example.com", c.Group()).Replace(string(text))
}

func TestAccAWideManifestHasNoFalseDifference(t *testing.T) {
	t.Parallel()
	for _, mode := range []string{"--server-side=false", "--server-side=true"} {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			c := acctest.New(t)
			crds, wide := wideFixture(t, c, "wide-crds.yaml"), wideFixture(t, c, "wide.yaml")
			c.DeleteAfterTest("crd/looms."+c.Group(), "clusterrole/"+c.Namespace+"-all", "clusterrole/"+c.Namespace+"-read",
				"validatingwebhookconfiguration/"+c.Namespace)
			c.Apply(crds, mode)
			awaitKubectl(t, c, "get looms."+c.Group())
			// To validate a List, kubectl fetches the whole cluster's schema. A field that the server
			// drops is found all the same, as a difference.
			c.Apply(wide, mode, "--validate=false")

			// The webhook's Service has no pods, so it would never be ready.
			d := newGateDir(t, c, readyGate("wide", `manifest = file("wide.yaml")`, `on_diff = "report"`, `recheck = "always"`, `timeout = "2m"`,
				objectsOf("ValidatingWebhookConfiguration", `until = "exists"`), objectsOf("HorizontalPodAutoscaler", `until = "exists"`),
				objectsOf("DaemonSet", `until = "exists"`)))
			d.WriteFile("wide.yaml", crds+wide)
			same := passesWith(map[string]any{"diff": "", "differences|#": 0, "counts|ready": 21})
			d.apply().check("wide", same)

			c.Kubectl("patch", "deployment/web", "--type=json", "--patch",
				`[{"op": "add", "path": "/spec/template/spec/containers/0", "value": {"name": "sidecar", "image": "example.com/proxy:1"}}]`)
			d.apply().check("wide", same)

			c.Kubectl("set", "image", "deployment/web", "app=example.com/web:2")
			d.apply().check("wide", passesWith(map[string]any{
				"differences|#": 1, "differences|0|object": "Deployment/$NS/web", "differences|0|path": "spec.template.spec.containers[name=app].image",
			}).warns("example.com/web:1", "example.com/web:2"))
		})
	}
}

func TestAccDifferencesAndProofsOfArrival(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	hashed := func(data, hash string) string {
		return configMapYAML("hashed", data, "annotations: {example.com/hash: "+hash+"}")
	}
	marked := func(mark string) string {
		return configMapYAML("marked", "", fmt.Sprintf("annotations: {ignored.example.com/a: %[1]s}, labels: {ignored.example.com/l: %[1]s}", mark))
	}
	idle := acctest.Healthy().Deployment("idle", 0)
	c.Apply(configMapYAML("applied", "mode: new"))
	c.Kubectl("patch", "configmap/applied", "--patch", "data: {mode: edited}")
	c.Apply(configMapYAML("old", "mode: old")+hashed("mode: edited", "abc")+marked("live")+idle+
		acctest.Healthy().Deployment("scaled", 2)+acctest.Healthy().Deployment("unscaled", 2)+`---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: any-name}
spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: scaled}, minReplicas: 2, maxReplicas: 3}`, "--server-side")

	newer := manifestArgument(configMapYAML("old", "mode: new"))
	newImage := manifestArgument(acctest.Healthy().WithImage(acctest.NextImage()).Deployment("idle", 0))
	const report, byHash = "on_diff = \"report\"\n", "hash_annotation = \"example.com/hash\"\n"
	same := passesWith(map[string]any{"diff": ""})
	drift := func(live string) wantVerdict {
		return passesWith(map[string]any{"differences|#": 1, "differences|0|path": "data.mode"}).warns("data.mode", "new", live)
	}
	cases := gateCases{
		"wait":                {newer + soonTimeout, failsWith("Timed out", "ConfigMap $NS/old is outdated").showing("data.mode", "new")},
		"report":              {newer + report, drift("old")},
		"fail":                {newer + shortWindow + `on_diff = "fail"`, failsWith("ConfigMap $NS/old is failing").showing("data.mode")},
		"last_applied":        {manifestArgument(configMapYAML("applied", "mode: new")), drift("edited")},
		"other_last_applied":  {manifestArgument(configMapYAML("applied", "mode: newer")) + soonTimeout, failsWith("is outdated")},
		"fail_despite_proof":  {manifestArgument(configMapYAML("applied", "mode: new")) + shortWindow + `on_diff = "fail"`, failsWith("is failing")},
		"hash":                {manifestArgument(hashed("mode: new", "abc")) + byHash, drift("edited")},
		"other_hash":          {manifestArgument(hashed("mode: new", "def")) + byHash + soonTimeout, failsWith("is outdated")},
		"report_needs_object": {manifestArgument(configMapYAML("absent", "")) + report + soonTimeout, failsWith("is missing")},
		"ignore_fields":       {newImage + `ignore_fields = ["spec.template.spec.containers[*].image"]`, same},
		"ignore_other_fields": {newImage + soonTimeout + `ignore_fields = ["spec.replicas"]`, failsWith("is outdated").showing("containers[name=app].image")},
		"ignore_metadata":     {manifestArgument(marked("desired")), same},
		"autoscaled_replicas": {manifestArgument(acctest.Healthy().Deployment("scaled", 1)) + noSettling, same},
		"plain_replicas":      {manifestArgument(acctest.Healthy().Deployment("unscaled", 1)) + soonTimeout, failsWith("is outdated").showing("spec.replicas")},
		"changed_selector": {
			manifestArgument(amended(t, idle, "spec: {selector: {matchLabels: {tier: front}}}")) + soonTimeout, failsWith("is outdated").showing("immutable"),
		},
	}
	provider := c.Provider(`ignore_annotations = ["^ignored\\..*/a$"]`, `ignore_labels = ["^ignored\\..*/l$"]`)
	cases.check(newGateDir(t, c, provider+cases.config()).apply())
}

func TestAccBlocksSetTheRulesOfAManifestsObjects(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	settings, stuck, job := configMapYAML("settings", "mode: blue"), acctest.NeverReady().Deployment("stuck", 1), acctest.Succeeds(0).Job("absent", "Never", 0)
	c.Apply(settings + stuck + acctest.NeverReady().Deployment("unrelated", 1))
	const skip, exists = `until = "skip"`, `until = "exists"`
	count := func(n int) wantVerdict { return passesWith(map[string]any{"objects|#": n}) }
	gateCases{
		"no_block":          {manifestArgument(settings+stuck) + soonTimeout, failsWith("Deployment $NS/stuck is progressing")},
		"skip_by_name":      {manifestArgument(settings+stuck) + objectNamed("deploy", "stuck", skip), count(1)},
		"skip_by_kind":      {manifestArgument(settings+job) + objectsOf("Job", skip), count(1)},
		"skip_by_label":     {manifestArgument(settings+job) + objectsOf("Job", `label_selector = "app=absent"`, skip), count(1)},
		"skip_another":      {manifestArgument(settings+job) + soonTimeout + objectNamed("Job", "other", skip), failsWith("Job $NS/absent is missing")},
		"kind_alone":        {manifestArgument(settings+stuck) + objectsOf("Deployment", exists), count(2)},
		"kind_with_none":    {manifestArgument(settings) + objectsOf("Deployment"), count(1)},
		"looser_rule":       {manifestArgument(stuck) + objectNamed("Deployment", "stuck", `ready_when = "status.updatedReplicas == 1"`), count(1)},
		"stricter_rule":     {manifestArgument(settings) + soonTimeout + objectsOf("ConfigMap", `ready_when = "data.mode == 'green'"`), failsWith("Timed out").showing("blue")},
		"block_adds_object": {manifestArgument(settings) + objectNamed("Deployment", "unrelated", exists), count(2)},
	}.run(t, c)
}

func TestAccManifestsAsTheyAreSaved(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	clean := configMapYAML("one", "greeting: こんにちは 🌍") + configMapYAML("two", "k: v")
	c.Apply(clean, "--server-side")
	both := passesWith(map[string]any{"counts|ready": 2, "diff": ""})
	cases := gateCases{
		"utf16":    {`manifest = textdecodebase64(filebase64("utf16.yaml"), "UTF-16LE")`, both},
		"windows":  {`manifest = file("windows.yaml")`, both},
		"exported": {`manifest = file("exported.yaml")`, both},
		"yamlencode": {`manifest = join("---\n", [for name in ["one", "two"] :
  yamlencode({ apiVersion = "v1", kind = "ConfigMap", metadata = { name = name } })])`, both},
		"jsonencode": {`manifest = jsonencode([for name in ["one", "two"] : { apiVersion = "v1", kind = "ConfigMap", metadata = { name = name } }])`, both},
	}
	d := newGateDir(t, c, cases.config())
	windows := "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n")
	var wide []byte
	for _, unit := range utf16.Encode([]rune(windows)) {
		wide = binary.LittleEndian.AppendUint16(wide, unit)
	}
	d.WriteFile("utf16.yaml", string(wide))
	d.WriteFile("windows.yaml", windows)
	d.WriteFile("exported.yaml", c.Kubectl("get", "configmap", "one", "two", "--output=yaml", "--show-managed-fields"))
	cases.check(d.apply())
}

func TestAccAGitOpsHandOffOutlastsTheOldVersionsFailure(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	c.Apply(acctest.Crashes().Deployment("crashing", 1)+acctest.Healthy().Deployment("healthy", 1)+acctest.Crashes().Job("migrate", "Never", 0), "--server-side")
	c.Kubectl("wait", "--for=condition=Failed", "job/migrate", "--timeout=3m")
	next := acctest.Healthy().WithImage(acctest.NextImage())
	release := next.Deployment("crashing", 1) + next.Deployment("healthy", 1) + acctest.Succeeds(0).Job("migrate", "Never", 0)

	apply := newGateDir(t, c, readyGate("release", shortWindow, noSettling, manifestArgument(release))).start()
	apply.awaitProgress("$NS/crashing is outdated", "$NS/healthy is outdated", "$NS/migrate is outdated")
	awaitKubectl(t, c, "get pods --selector=app=crashing --output=jsonpath={..containerStatuses}", `"restartCount":2`)
	apply.staysHeld(0)
	c.Kubectl("delete", "job/migrate")
	c.Apply(release, "--server-side")
	apply.finish().check("release", passesWith(map[string]any{"counts|ready": 3, "diff": ""}))
}

func TestAccWhatAnUpdateRemovesMustGo(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	after := acctest.Healthy().Deployment("web", 0)
	before := withPodSpec(t, after, `{containers: [{name: app, env: [{name: DEBUG, value: "1"}]}]}`) + configMapYAML("settings", "keep: a, drop: b")
	after += configMapYAML("settings", "keep: a")
	c.Apply(before, "--server-side")
	d := newGateDir(t, c, readyGate("app", manifestArgument(before)))
	d.apply().succeeded()

	d.configure(readyGate("app", soonTimeout, manifestArgument(after)))
	d.apply().check("app", failsWith("is outdated").showing("data.drop", "env[name=DEBUG]"))
	// A warning stores the new manifest, and the removal must still be remembered after that.
	d.configure(readyGate("app", soonTimeout, manifestArgument(after), `on_failure = "warn"`))
	d.apply().check("app", passesWith(map[string]any{"ready": false}).warns("is outdated"))

	d.configure(readyGate("app", manifestArgument(after)))
	apply := d.start()
	apply.awaitProgress("$NS/settings is outdated", "$NS/web is outdated")
	c.Apply(after, "--server-side")
	apply.finish().check("app", passesWith(map[string]any{"diff": ""}))
}
