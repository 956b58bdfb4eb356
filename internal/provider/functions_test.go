package provider

import (
	"testing"

	"terraform-provider-k8s/internal/acctest"
)

func TestAccFunctionsNeedNoCluster(t *testing.T) {
	t.Parallel()
	requireTerraform(t, "provider functions", "1.8.0", "1.7.0")
	tf := acctest.NewTerraform(t, `
locals {
  job = { apiVersion = "batch/v1", kind = "Job", metadata = { name = "migrate" } }
  failed = provider::k8s::status(jsonencode(merge(local.job, {
    status = { conditions = [{ type = "Failed", status = "True", reason = "DeadlineExceeded", message = "Too slow" }] }
  })))
  pod    = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec: {containers: [{name: app, image: %s, resources: {limits: {cpu: %s}}}]}"
  secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\n%s"
  images = provider::k8s::diff(format(local.pod, "old", "0.5"), format(local.pod, "new", "500m"))
  masked = provider::k8s::diff(format(local.secret, "stringData: {password: hunter2}"), format(local.secret, "data: {password: aHVudGVyMw==}"))
}
output "running" { value = provider::k8s::status(yamlencode(local.job)).state }
output "failed" { value = "${local.failed.state} ${local.failed.reason} ${strcontains(local.failed.message, "Too slow")}" }
output "same" { value = length(provider::k8s::diff(format(local.pod, "a", "0.5"), format(local.pod, "a", "500m"))) }
output "paths" { value = join(" ", [for d in concat(local.images, local.masked) : d.path]) }
output "sides" { value = strcontains(local.images[0].desired, "old") && strcontains(local.images[0].live, "new") }
output "masked" { value = local.masked }
`)
	output := tf.Apply().Expect(0, `running = "progressing"`, `failed = "failed DeadlineExceeded true"`, "same = 0",
		`paths = "spec.containers[name=app].image data.password"`, "sides = true").Output
	mustNotHold(t, "The output", output, "hunter", "aHVudGVy")

	tf.SetConfig(`
output "status" { value = provider::k8s::status("kind: [") }
output "diff" { value = provider::k8s::diff("apiVersion: v1\nkind: Pod\nmetadata: {name: a}", "") }
`)
	tf.Plan().Expect(1, `Invalid value for "object" parameter`, `Invalid value for "live" parameter`)
}

func TestAccTheStatusFunctionTakesRules(t *testing.T) {
	t.Parallel()
	requireTerraform(t, "provider functions", "1.8.0", "1.7.0")
	rules := acctest.Quote(readFile(t, "..", "..", "examples", "guides", "rules", "rules.yaml"))
	tf := acctest.NewTerraform(t, `
locals {
  ledger = { apiVersion = "shop.example.com/v1", kind = "Ledger", metadata = { name = "main" } }
  refused = jsonencode(merge(local.ledger, { status = { lifecycle = { code = 7, detail = "the bank said no" } } }))
  by_rule = provider::k8s::status(local.refused, `+rules+`)
}
output "by_rule" { value = "${local.by_rule.state}, ${local.by_rule.message}, ${local.by_rule.rule}" }
output "without" { value = provider::k8s::status(local.refused).rule }
`)
	tf.Apply().Expect(0, `by_rule = "failing, the bank said no, rules[0], line 1"`, `without = "conventions"`)

	tf.SetConfig(`output "typo" { value = provider::k8s::status("{apiVersion: v1, kind: Pod, metadata: {name: a}}", "group: a.io\nstats: []") }`)
	tf.Plan().Expect(1, `Invalid value for "rules" parameter`, "line 2", `"stats"`)
}
