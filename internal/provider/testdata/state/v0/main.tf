resource "k8s_crd_established" "applied" {
  manifest        = <<-YAML
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: notes.stored.example.com, labels: {tier: gold}}
    spec:
      group: stored.example.com
      scope: Namespaced
      names: {kind: Note, plural: notes}
      versions:
        - name: v1
          served: true
          storage: true
          schema: {openAPIV3Schema: {type: object, properties: {text: {type: string}}}}
  YAML
  timeout         = "3m"
  error_window    = "10s"
  triggers        = { release = "1" }
  field_manager   = "platform"
  force_conflicts = true
  on_destroy      = "delete_if_empty"
}

resource "k8s_crd_established" "named" {
  names = keys(k8s_crd_established.applied.crds)
}

resource "k8s_wait_ready" "defaults" {
  object {
    kind = "Namespace"
    name = "stored"
  }
}

resource "k8s_wait_ready" "full" {
  namespace       = "stored"
  manifest        = "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {mode: fast, region: south}}"
  accepts         = "{apiVersion: v1, kind: ConfigMap, metadata: {name: probe}}"
  timeout         = "1m"
  error_window    = "5s"
  stable_for      = "0s"
  on_diff         = "report"
  ignore_fields   = ["data.region"]
  hash_annotation = "example.com/hash"
  on_unknown      = "pass"
  on_failure      = "warn"
  triggers        = { release = "1" }
  recheck         = "when_not_ready"
  log_lines       = 5

  object {
    kind        = "ConfigMap"
    api_version = "v1"
    name        = "settings"
    namespace   = "stored"
    ready_when  = "data.mode != ''"
    failed_when = "data.mode == 'broken'"
    outputs     = { region = "data.region" }
  }
  object {
    kind           = "cm"
    label_selector = "app=web"
    field_selector = "metadata.name!=other"
    all_namespaces = true
    until          = "exists"
    min_count      = 1
    max_count      = 3
    min_ready      = 1
  }
}

resource "k8s_wait_deleted" "on_apply" {
  namespace = "stored"
  manifest  = "{apiVersion: v1, kind: ConfigMap, metadata: {name: old}}"
  timeout   = "1m"
  triggers  = { release = "1" }
}

resource "k8s_wait_deleted" "on_destroy" {
  during = "destroy"

  object {
    kind           = "Service"
    label_selector = "app=web"
    all_namespaces = true
  }
}
