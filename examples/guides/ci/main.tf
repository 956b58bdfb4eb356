variable "release" {
  type = string
}

resource "k8s_wait_ready" "web" {
  title     = "web ${var.release}"
  namespace = "shop"
  triggers  = { release = var.release }

  object {
    kind    = "Service"
    name    = "web"
    outputs = { ip = "spec.clusterIP" }
  }

  http {
    service      = "web"
    port         = 80
    path         = "/version"
    body_matches = "^\\Q${var.release}\\E\\s*$"
  }
}

output "address" {
  value = "http://${k8s_wait_ready.web.outputs.ip}"
}
