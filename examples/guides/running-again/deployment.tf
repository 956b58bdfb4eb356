variable "image" {
  type    = string
  default = "busybox:1.36"
}

variable "replicas" {
  type    = number
  default = 1
}

variable "cpu" {
  type    = string
  default = "1"
}

resource "kubernetes_deployment_v1" "web" {
  wait_for_rollout = false

  metadata {
    name      = "web"
    namespace = "shop"
  }

  spec {
    replicas = var.replicas
    selector {
      match_labels = { app = "web" }
    }
    template {
      metadata {
        labels = { app = "web" }
      }
      spec {
        container {
          name    = "app"
          image   = var.image
          command = ["httpd", "-f", "-p", "8080"]
          resources {
            requests = { cpu = "10m" }
            limits   = { cpu = var.cpu }
          }
          readiness_probe {
            tcp_socket { port = 8080 }
          }
        }
      }
    }
  }
}
