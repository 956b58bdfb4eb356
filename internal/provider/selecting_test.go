package provider

import (
	"fmt"
	"testing"
	"time"

	"terraform-provider-k8s/internal/acctest"
)

func TestAccSelecting(t *testing.T) {
	t.Parallel()
	c, other := acctest.New(t), acctest.New(t)
	// A bare kind is looked up across the cluster, so these have names that no other test has.
	suffix := c.Namespace[len("acc-"):]
	lone, twin := "Lone"+suffix, "Twin"+suffix
	defineKind(c, c.Group(), lone, "ln"+suffix)
	defineKind(c, c.Group(), twin)
	defineKind(c, other.Group(), twin)
	defineKind(c, c.Group(), "Deployment")
	label := fmt.Sprintf("labels: {run: %s}", c.Namespace)
	other.Apply(configMapYAML("far", "", label))
	c.Apply(configMapYAML("alpha", "", label) + configMapYAML("beta", "", label) +
		acctest.Healthy().Deployment("storefront", 0) + acctest.NeverReady().Deployment("stuck", 1) +
		fmt.Sprintf("---\n{apiVersion: %[1]s/v1, kind: %[2]s, metadata: {name: one}}\n---\n{apiVersion: %[1]s/v1, kind: %[3]s, metadata: {name: one}}", c.Group(), lone, twin))

	const labelled, exists = `label_selector = "run=$NS"`, `until = "exists"`
	count := func(n int) wantVerdict { return passesWith(map[string]any{"counts|ready": n, "objects|#": n}) }
	cases := gateCases{
		"labels":          {objectsOf("ConfigMap", labelled, "min_count = 2", "max_count = 2"), count(2)},
		"fields":          {objectsOf("ConfigMap", `field_selector = "metadata.name=beta"`), count(1)},
		"both_selectors":  {objectsOf("ConfigMap", labelled, `field_selector = "metadata.name!=beta"`), count(1)},
		"all_namespaces":  {objectsOf("ConfigMap", labelled, "all_namespaces = true"), count(3)},
		"other_namespace": {objectNamed("ConfigMap", "far", fmt.Sprintf("namespace = %q", other.Namespace)), count(1)},
		"whole_kind":      {objectsOf("Deployment", exists), count(2)},
		"none_is_allowed": {objectsOf("ConfigMap", `label_selector = "run=none"`, "min_count = 0"), passesWith(map[string]any{"objects|#": 0})},
		"cluster_scoped":  {objectNamed("ns", "$NS"), passesWith(map[string]any{"objects|Namespace/$NS|state": "ready"})},
		"no_match":        {soonTimeout + objectsOf("ConfigMap", `label_selector = "run=none"`), failsWith("Timed out", "is missing", "run=none")},
		"too_few":         {soonTimeout + objectsOf("ConfigMap", labelled, "min_count = 3"), failsWith("Timed out", "is missing")},
		"too_many":        {shortWindow + objectsOf("ConfigMap", labelled, "max_count = 1"), failsWith("is failing", "alpha", "beta")},
		"one_is_unready":  {soonTimeout + objectsOf("Deployment"), failsWith("Timed out", "Deployment $NS/stuck")},
		"misspelt_name":   {soonTimeout + objectNamed("Deployment", "storefrnt"), failsWith("Timed out", "is missing").showing("storefront")},
		"misspelt_kind":   {soonTimeout + objectNamed("StatefulSte", "db"), failsWith("Timed out", "is missing").showing("StatefulSet")},
		"ambiguous_kind":  {objectNamed(twin, "one"), failsWith(c.Group(), other.Group()).showing("invalid").hiding("Timed out")},
		"told_apart":      {objectNamed(twin, "one", exists, `api_version = "$GROUP/v1"`), count(1)},
	}
	spelt := func(key, name string, spellings ...string) {
		for _, kind := range spellings {
			tc := cases["labels"]
			tc.arguments, tc.want = objectNamed(kind, name, exists), passesWith(map[string]any{"objects|" + key + "|state": "ready"})
			cases[fmt.Sprintf("spelling_%d", len(cases))] = tc
		}
	}
	spelt("Deployment/$NS/storefront", "storefront", "Deployment", "deployment", "deployments", "deploy", "deployments.apps", "Deployment.v1.apps")
	spelt(lone+".$GROUP/$NS/one", "one", lone, "ln"+suffix, "lone"+suffix+"s.$GROUP")
	cases.run(t, c)
}

func TestAccWhatAppearsLaterIsWaitedFor(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	later := c.Namespace + "-later"
	cases := gateCases{
		"object":    {arguments: objectNamed("ConfigMap", "late")},
		"namespace": {arguments: objectNamed("ConfigMap", "late", `namespace = "$NS-later"`)},
		"kind":      {widgetNamed("late"), passesWith(map[string]any{"objects|Widget.$GROUP/$NS/late|state": "ready"})},
	}
	apply := newGateDir(t, c, cases.config()).start()
	apply.awaitProgress("ConfigMap $NS/late is missing", "ConfigMap $NS-later/late is missing", "$GROUP")

	c.DeleteAfterTest("namespace/" + later)
	c.Kubectl("create", "namespace", later)
	c.Kubectl("create", "configmap", "late", "--namespace", later)
	defineKind(c, c.Group(), "Widget")
	c.Apply(configMapYAML("late", "") + widgetYAML(c, "late"))
	apply.awaitProgress("$NS/late is progressing")
	c.PatchStatus(widgetRef(c, "late"), readyCondition)
	cases.check(apply.finish())
}

func TestAccMatchesAreWorkedOutAgainAtEachChange(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	defineKind(c, c.Group(), "Widget")
	const label = "labels: {pool: a}"
	c.Apply(widgetYAML(c, "deleted", label) + widgetYAML(c, "relabelled", label))
	apply := newGateDir(t, c, readyGate("pool", objectsOf("widgets.$GROUP", `label_selector = "pool=a"`))).start()
	apply.awaitProgress("$NS/deleted is progressing", "$NS/relabelled is progressing")

	c.Delete(widgetRef(c, "deleted"))
	c.Kubectl("label", widgetRef(c, "relabelled"), "pool-")
	apply.awaitProgress("is missing")
	c.Apply(widgetYAML(c, "new", label))
	c.PatchStatus(widgetRef(c, "new"), readyCondition)
	apply.finish().check("pool", passesWith(map[string]any{"objects|#": 1, "objects|Widget.$GROUP/$NS/new|state": "ready"}))
}

func TestAccAnObjectMadeAgainIsJudgedFromTheStart(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	defineKind(c, c.Group(), "Widget")
	c.Apply(widgetYAML(c, "one"))
	c.PatchStatus(widgetRef(c, "one"), readyCondition)
	apply := newGateDir(t, c, readyGate("both", widgetNamed("one"), objectNamed("ConfigMap", "last"))).start()
	apply.awaitProgress("$NS/one is ready")

	c.Delete(widgetRef(c, "one"))
	c.Apply(widgetYAML(c, "one"))
	apply.awaitProgress("$NS/one is progressing")
	c.Apply(configMapYAML("last", ""))
	apply.awaitProgress("ConfigMap $NS/last is ready")
	apply.staysHeld(2 * time.Second)
	c.PatchStatus(widgetRef(c, "one"), readyCondition)
	apply.finish().check("both", wantVerdict{})
}
