# "make demo" applies this twice: first with a good release, then with one that crashes.

terraform {
  required_providers {
    k8s = { source = "terraform.local/readiness/k8s" }
  }
}

variable "kubeconfig" {
  type = string
}

variable "release" {
  description = "The file in releases/ to deploy: good or crashing."
  type        = string
  default     = "good"
}

provider "k8s" {
  config_path = var.kubeconfig
}

locals {
  manifest = file("${path.module}/releases/${var.release}.yaml")
}

resource "k8s_crd_established" "coupons" {
  manifest = file("${path.module}/coupons.crd.yaml")
}

# Stands in for whatever deploys your application: Helm, the kubernetes provider, GitOps.
resource "terraform_data" "deploy" {
  depends_on       = [k8s_crd_established.coupons]
  triggers_replace = local.manifest

  provisioner "local-exec" {
    command     = "printf '%s' \"$MANIFEST\" | kubectl apply --filename -"
    quiet       = true
    environment = { KUBECONFIG = var.kubeconfig, MANIFEST = local.manifest }
  }
}

# A new manifest makes the gate wait again.
resource "k8s_wait_ready" "shop" {
  depends_on = [terraform_data.deploy]
  title      = "${var.release} release"
  manifest   = local.manifest

  # The Coupon has no controller, and so no status to wait for.
  object {
    kind  = "Coupon"
    until = "exists"
  }
}

output "summary" {
  value = k8s_wait_ready.shop.summary
}
