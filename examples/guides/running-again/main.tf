# Waits again when one of these values changes.
resource "k8s_wait_ready" "on_new_image" {
  depends_on = [kubernetes_deployment_v1.web]
  namespace  = "shop"
  triggers   = { image = var.image }

  object {
    kind = "Deployment"
    name = "web"
  }
}

# Waits again whenever Terraform updates or replaces that resource.
resource "k8s_wait_ready" "on_any_change" {
  depends_on = [kubernetes_deployment_v1.web]
  namespace  = "shop"

  object {
    kind = "Deployment"
    name = "web"
  }

  lifecycle {
    replace_triggered_by = [kubernetes_deployment_v1.web]
  }
}
