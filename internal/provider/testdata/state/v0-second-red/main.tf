# Its state holds an earlier manifest, which passed, and says that the output has moved since.
resource "k8s_wait_ready" "red" {
  namespace    = "stored"
  manifest     = "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {mode: safe}}"
  keep_outputs = true
  on_failure   = "warn"

  object {
    kind    = "ConfigMap"
    name    = "settings"
    outputs = { region = "data.region" }
  }
}
