resource "k8s_wait_ready" "pods" {
  namespace = "shop"
  timeout   = "2m"
  triggers  = { release = var.release }

  object {
    kind           = "Pod"
    label_selector = "app=web"
  }
}
