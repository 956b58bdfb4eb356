package provider

import (
	"encoding/base64"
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
