resource "kubernetes_job_v1" "migrate" {
  wait_for_completion = false

  metadata {
    name      = "migrate-${substr(sha1(var.image), 0, 8)}"
    namespace = "shop"
  }

  spec {
    backoff_limit = 1
    template {
      metadata {}
      spec {
        restart_policy = "Never"
        container {
          name    = "migrate"
          image   = var.image
          command = ["sh", "-c", "echo migrated"]
        }
      }
    }
  }
}

resource "k8s_wait_ready" "migrated" {
  namespace = "shop"
  timeout   = "30m"
  triggers  = { job = kubernetes_job_v1.migrate.metadata[0].uid }

  object {
    kind = "Job"
    name = kubernetes_job_v1.migrate.metadata[0].name
  }
}

resource "kubernetes_deployment_v1" "web" {
  depends_on       = [k8s_wait_ready.migrated]
  wait_for_rollout = false

  metadata {
    name      = "web"
    namespace = "shop"
  }

  spec {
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
          readiness_probe {
            tcp_socket { port = 8080 }
          }
        }
      }
    }
  }
}

resource "terraform_data" "web_rollout" {
  triggers_replace = kubernetes_deployment_v1.web.metadata[0].uid
  lifecycle { replace_triggered_by = [kubernetes_deployment_v1.web] }
}

resource "k8s_wait_ready" "web" {
  namespace         = "shop"
  triggers          = { rollout = terraform_data.web_rollout.id }
  wait_for_old_pods = true # so that a later step may drop what only the old version reads

  object {
    kind = "Deployment"
    name = kubernetes_deployment_v1.web.metadata[0].name
  }
}
