terraform {
  required_providers {
    k8s        = { source = "terraform.local/readiness/k8s" }
    helm       = { source = "hashicorp/helm", version = "~> 3.1" }
    kubernetes = { source = "hashicorp/kubernetes", version = "~> 3.0" }
  }
}
