# { state = "progressing", reason = "NoAddress", message = "it has no address yet (default load balancer class)" }
output "verdict" {
  value = provider::k8s::status(yamlencode({
    apiVersion = "v1"
    kind       = "Service"
    spec       = { type = "LoadBalancer" }
  }))
}
