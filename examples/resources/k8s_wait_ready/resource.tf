# Every object of a manifest: present, as written, and ready.
resource "k8s_wait_ready" "web" {
  namespace = "shop"
  manifest  = file("${path.module}/web.yaml")

  # Adds to the rule for one of its objects.
  object {
    kind          = "Service"
    name          = "web"
    min_endpoints = 1
    outputs       = { ip = "spec.clusterIP" }
  }
}

variable "release" {
  type    = string
  default = "1.0.0"
}

# Objects by selector, and by a rule of your own.
resource "k8s_wait_ready" "backend" {
  namespace = "shop"
  timeout   = "10m"
  triggers  = { release = var.release } # a new value runs the gate again

  object {
    kind           = "Pod"
    label_selector = "app=worker"
    min_ready      = 2
  }

  object {
    kind             = "DaemonSet"
    name             = "log-agent"
    max_unready_pods = "10%"
  }

  object {
    kind        = "ConfigMap"
    name        = "import"
    ready_when  = "data.phase == 'done'"
    failed_when = "data.phase == 'abandoned'"
  }
}

output "web_ip" {
  value = k8s_wait_ready.web.outputs.ip
}
