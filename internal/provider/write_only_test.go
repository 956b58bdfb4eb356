package provider

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"testing"

	"terraform-provider-k8s/internal/acctest"
)

func TestAccAWriteOnlyManifestIsInNoPlanOrState(t *testing.T) {
	t.Parallel()
	requireTerraform(t, "write-only arguments", "1.11.0", "1.11.0")
	c := acctest.New(t)
	manifest := func(mode, password string) string {
		return configMapYAML("settings", "mode: "+marker+mode) + "---\n{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {k: " + marker + password + "}}\n"
	}
	const variable = "variable \"manifest\" { ephemeral = true }\n"
	d := newGateDir(t, c, variable+readyGate("shop", "manifest_wo = var.manifest", shortWindow, `on_diff = "fail"`))
	give := func(text string) { d.Env = append(d.Env, "TF_VAR_manifest="+text) }
	staysHidden := func(shown string) {
		t.Helper()
		mustNotHold(t, "What is shown or stored", shown+d.RawState()+d.Progress(), marker, base64.StdEncoding.EncodeToString([]byte(marker))[:12])
	}
	c.Apply(manifest("blue", "one"))
	give(manifest("blue", "one"))
	o := d.apply()
	o.check("shop", passesWith(map[string]any{"counts|ready": 2, "manifest_wo": nil}))
	staysHidden(o.Output)
	give("# Neither a comment nor a Secret's value counts.\n" + manifest("blue", "two"))
	d.Plan().Expect(0)

	give(manifest("green", "one"))
	d.Plan("-out=plan").Expect(2, "1 to change")
	staysHidden(d.Run("show", "-json", "plan").Expect(0).Output)
	o = d.apply()
	o.check("shop", failsWith("settings is failing").showing("data.mode", "(hidden)"))
	staysHidden(o.Output)
	c.Apply(manifest("green", "one"))
	d.apply().check("shop", wantVerdict{})
	d.Plan().Expect(0)

	for argument, says := range map[string]string{`recheck = "when_not_ready"`: "refresh cannot look", manifestArgument(configMapYAML("a", "")): "not both"} {
		d.configure(readyGate("shop", fmt.Sprintf("manifest_wo = %q", configMapYAML("a", "")), argument))
		d.Run("validate").Expect(1, says)
	}
}

func TestAccAWriteOnlyManifestThatOnlyRemovesIsOutdatedUntilItIsApplied(t *testing.T) {
	t.Parallel()
	requireTerraform(t, "write-only arguments", "1.11.0", "1.11.0")
	c := acctest.New(t)
	after := acctest.Healthy().Deployment("web", 0)
	before := withPodSpec(t, after, "{containers: [{name: app, env: [{name: LEGACY, value: "+marker+"}]}]}")
	d := newGateDir(t, c, "variable \"manifest\" { ephemeral = true }\n"+
		readyGate("strict", "manifest_wo = var.manifest", soonTimeout)+
		readyGate("lenient", "manifest_wo = var.manifest", soonTimeout, `on_failure = "warn"`))
	c.Apply(before)
	d.apply("-var=manifest=" + before).succeeded()
	strict, lenient := privateStateOf(t, d, "strict"), privateStateOf(t, d, "lenient")
	if strict.Hash == lenient.Hash {
		t.Error("Two gates store the same hash of one manifest.")
	}
	stored, err := json.Marshal(strict)
	if err != nil {
		t.Fatal(err)
	}
	mustNotHold(t, "The private state", string(stored), marker, acctest.Image())

	for range 2 {
		o := d.apply("-var=manifest=" + after)
		o.check("strict", failsWith("web is outdated").showing("env[name=LEGACY]", "removed from the manifest").hiding(marker))
		o.check("lenient", passesWith(map[string]any{"ready": false, "status": "outdated"}).warns("env[name=LEGACY]"))
	}
	c.Apply(after)
	d.apply("-var=manifest="+after).succeeded().check("lenient", wantVerdict{})
	d.Plan("-var=manifest=" + after).Expect(0)
}

func privateStateOf(t *testing.T, d *gateDir, name string) (private privateState) {
	t.Helper()
	var keys map[string][]byte
	if err := json.Unmarshal(d.State(gateAddress(name)).Private, &keys); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(keys[privateKey], &private); err != nil {
		t.Fatal(err)
	}
	return private
}
