locals {
  settings = { apiVersion = "v1", kind = "ConfigMap", metadata = { name = "settings" } }
  desired  = merge(local.settings, { data = { mode = "fast" } })
  live     = merge(local.settings, { data = { mode = "safe", added = "later" } })
}

# [{ object = "ConfigMap/settings", path = "data.mode", desired = "fast", live = "safe" }]
output "differences" {
  value = provider::k8s::diff(yamlencode(local.desired), yamlencode(local.live))
}
