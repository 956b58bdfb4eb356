resource "k8s_wait_ready" "red" {
  namespace  = "stored"
  manifest   = "{apiVersion: v1, kind: ConfigMap, metadata: {name: absent}}"
  timeout    = "3s"
  on_failure = "warn"
}
