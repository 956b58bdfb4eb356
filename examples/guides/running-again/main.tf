# Gets a new id whenever Terraform creates, updates or replaces the Deployment.
resource "terraform_data" "web_rollout" {
  triggers_replace = kubernetes_deployment_v1.web.metadata[0].uid
  lifecycle { replace_triggered_by = [kubernetes_deployment_v1.web] }
}

resource "k8s_wait_ready" "web" {
  namespace = "shop"
  triggers  = { rollout = terraform_data.web_rollout.id }

  object {
    kind = "Deployment"
    name = "web"
  }
}
