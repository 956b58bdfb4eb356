resource "k8s_wait_ready" "web" {
  namespace = "shop"
  triggers  = { release = var.release }

  object {
    kind = "Deployment"
    name = "web"
  }
}
