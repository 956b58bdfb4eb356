resource "helm_release" "controller" {
  name      = "load-balancer-controller"
  namespace = "shop"
  chart     = var.controller_chart
}

resource "k8s_wait_deleted" "load_balancers" {
  depends_on = [helm_release.controller]
  during     = "destroy"
  namespace  = "shop"
  timeout    = "15m"

  object {
    kind           = "Service"
    label_selector = "exposed=true"
  }
}

resource "helm_release" "front" {
  depends_on = [k8s_wait_deleted.load_balancers]
  name       = "front"
  namespace  = "shop"
  chart      = "${path.module}/chart"
  wait       = false
}
