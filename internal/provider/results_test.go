package provider

import (
	"fmt"
	"strings"
	"testing"

	"terraform-provider-k8s/internal/acctest"
)

func TestAccWithOnlyUnreadyObjectsStoredAPlanIsShort(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	var objects strings.Builder
	for i := range 100 {
		objects.WriteString(configMapYAML(fmt.Sprint("part-", i), "", "labels: {app: shop}"))
	}
	c.Apply(objects.String(), "--server-side")
	gate := func(lines ...string) string {
		return readyGate("shop", append(lines, `store_objects = "unready"`, objectsOf("ConfigMap", `label_selector = "app=shop"`))...)
	}
	d := newGateDir(t, c, gate())
	d.apply().check("shop", passesWith(map[string]any{"objects|#": 0, "counts|ready": 100, "summary": "100 objects ready."}))

	d.configure(gate(`on_failure = "warn"`, soonTimeout, objectNamed("ConfigMap", "absent")))
	if plan := d.Plan().Expect(2).Output; strings.Count(plan, "\n") >= 50 {
		t.Errorf("The plan has 50 lines or more:\n%s", plan)
	}
	d.apply().check("shop", passesWith(map[string]any{"ready": false, "objects|#": 1, "counts|ready": 100}).warns("absent is missing"))
}
