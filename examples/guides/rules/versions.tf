terraform {
  required_providers {
    k8s = { source = "terraform.local/readiness/k8s" }
  }
}
