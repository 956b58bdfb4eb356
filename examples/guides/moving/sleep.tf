resource "k8s_wait_ready" "web" {
  namespace = "shop"

  object {
    kind = "Deployment"
    name = "web"
  }
}
