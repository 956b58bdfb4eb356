package provider

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform-provider-k8s/internal/acctest"
)

func TestAccStatusGivesUnreadinessAsAResult(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	c.Apply(configMapYAML("settings", "mode: blue") + acctest.NeverReady().Deployment("stuck", 1))
	look := func(name string, lines ...string) string {
		return namespacedBlock(`data "k8s_status"`, name, append(lines, `timeout = "1m"`))
	}
	is := func(name, key, value string) resource.TestCheckFunc {
		return resource.TestCheckResourceAttr("data.k8s_status."+name, key, value)
	}
	resource.Test(t, resource.TestCase{
		ProtoV6ProviderFactories: factories,
		Steps: []resource.TestStep{{
			Config: scopedTo(c, c.Provider()+
				look("ready", objectNamed("cm", "settings", `outputs = { mode = "data.mode" }`))+
				look("mixed", objectNamed("cm", "settings"), objectNamed("cm", "absent"), objectNamed("deploy", "stuck"))+
				look("differs", manifestArgument(configMapYAML("settings", "mode: green")))+
				look("no_kind", widgetNamed("one"))+
				look("no_release", `helm_release = "shop"`)),
			Check: resource.ComposeAggregateTestCheckFunc(
				is("ready", "ready", "true"), is("ready", "outputs.mode", "blue"),
				is("mixed", "ready", "false"), is("mixed", "status", "missing"),
				is("mixed", "counts.ready", "1"), is("mixed", "counts.missing", "1"), is("mixed", "counts.progressing", "1"),
				is("differs", "status", "outdated"), is("differs", "differences.0.path", "data.mode"),
				is("no_kind", "status", "missing"), is("no_release", "status", "missing"),
			),
		}},
	})
}

func TestAccStatusWorksInACheckBlock(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	d := newGateDir(t, c, `check "settings" {
`+namespacedBlock(`data "k8s_status"`, "settings", []string{objectNamed("ConfigMap", "settings"), `timeout = "1m"`})+`
  assert {
    condition     = data.k8s_status.settings.ready
    error_message = "The settings are ${data.k8s_status.settings.status}."
  }
}`)
	d.Apply().Expect(0, "Warning: Check block assertion failed", "The settings are missing.")
	c.Apply(configMapYAML("settings", ""))
	mustNotHold(t, "The output", d.Apply().Expect(0).Output, "Warning:")
}
