variable "manifest" {
  type      = string
  ephemeral = true
}

resource "k8s_wait_ready" "web" {
  namespace   = "shop"
  manifest_wo = var.manifest
}
