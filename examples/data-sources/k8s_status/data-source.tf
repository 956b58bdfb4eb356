# Warns on every plan and apply for as long as a Deployment is not ready.
check "deployments" {
  data "k8s_status" "all" {
    namespace = "shop"

    object {
      kind = "Deployment"
    }
  }

  assert {
    condition     = data.k8s_status.all.ready
    error_message = data.k8s_status.all.summary
  }
}
