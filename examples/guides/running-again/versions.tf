terraform {
  required_providers {
    k8s        = { source = "terraform.local/readiness/k8s" }
    kubernetes = { source = "hashicorp/kubernetes", version = "~> 3.1" }
  }
}
