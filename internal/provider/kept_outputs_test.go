package provider

import (
	"fmt"
	"testing"

	"terraform-provider-k8s/internal/acctest"
)

func TestAccKeptOutputsReplaceNothingUntilOneMoves(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	c.Apply(configMapYAML("front", "host: first, state: up"))
	d := newGateDir(t, c, "")
	release := func(n int, lines ...string) {
		d.configure(readyGate("front", append(lines, fmt.Sprintf("triggers = { release = %d }", n),
			objectNamed("ConfigMap", "front", `outputs = { host = "data.host" }`, `failed_when = "data.state == 'down'"`))...) +
			`resource "terraform_data" "record" { triggers_replace = k8s_wait_ready.front.outputs.host }`)
	}
	const keep, gateAlone, replaced = "keep_outputs = true", "0 to add, 1 to change, 0 to destroy", "terraform_data.record must be replaced"
	release(1)
	d.apply().succeeded()
	record := d.result("terraform_data.record", "id")
	release(2)
	d.Plan().Expect(2, replaced)
	release(2, keep)
	d.Plan().Expect(2, gateAlone)
	d.apply().succeeded()

	c.Apply(configMapYAML("front", "host: first, state: down"))
	release(3, keep)
	d.apply().check("front", failsWith("has failed"))
	d.Plan().Expect(2, gateAlone)

	c.Apply(configMapYAML("front", "host: second, state: up"))
	d.apply().check("front", failsWith("An output has moved", `"host"`).showing(`"first" is now "second"`))
	if now := d.result("terraform_data.record", "id"); now != record {
		t.Errorf("The record %v became %v.", record, now)
	}
	d.Plan().Expect(2, replaced)
	d.apply().succeeded().check("front", passesWith(map[string]any{"outputs|host": "second"}))
	d.Plan().Expect(0)
	release(4, keep)
	d.Plan().Expect(2, gateAlone)
}
