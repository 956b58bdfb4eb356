resource "helm_release" "web" {
  name      = "web"
  namespace = "shop"
  chart     = "${path.module}/chart"
  values    = [yamlencode({ image = var.image })]
  wait      = false # the gate waits, and says what is wrong
}

resource "k8s_wait_ready" "web" {
  namespace     = helm_release.web.namespace
  helm_release  = helm_release.web.name
  helm_revision = helm_release.web.metadata.revision
  store_objects = "unready" # keeps each object of the release out of the next plan
}
