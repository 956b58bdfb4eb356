resource "k8s_crd_established" "operator" {
  manifest    = sensitive(file("${path.module}/install.yaml")) # keeps the schemas out of the plan
  other_kinds = "skip"
}

resource "helm_release" "operator" {
  depends_on = [k8s_crd_established.operator]
  name       = "operator"
  namespace  = "shop"
  chart      = var.operator_chart
  skip_crds  = true
  wait       = false
}

resource "k8s_wait_ready" "operator" {
  namespace     = helm_release.operator.namespace
  helm_release  = helm_release.operator.name
  helm_revision = helm_release.operator.metadata.revision
  store_objects = "unready"

  accepts = yamlencode({
    apiVersion = "shop.example.com/v1"
    kind       = "Coupon"
    metadata   = { name = "probe" }
    spec       = { percent = 1 }
  })
}

# A chart that holds your objects of the new kind.
resource "helm_release" "coupons" {
  depends_on = [k8s_wait_ready.operator]
  name       = "coupons"
  namespace  = "shop"
  chart      = "${path.module}/coupons"
}
