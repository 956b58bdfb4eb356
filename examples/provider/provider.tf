terraform {
  required_providers {
    k8s = { source = "terraform.local/readiness/k8s" }
  }
}

provider "k8s" {
  config_path = "~/.kube/config"
}

resource "k8s_wait_ready" "web" {
  namespace = "shop"
  recheck   = "always" # wait in every apply

  object {
    kind = "Deployment"
    name = "web"
  }
}

# Whatever refers to the gate, or has it in depends_on, is held until it passes.
output "summary" {
  value = k8s_wait_ready.web.summary
}
