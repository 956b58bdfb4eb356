resource "k8s_crd_established" "install_file" {
  other_kinds = "skip"
  manifest    = <<-YAML
    apiVersion: v1
    kind: Namespace
    metadata: {name: operator}
    ---
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: memos.stored.example.com}
    spec:
      group: stored.example.com
      scope: Namespaced
      names: {kind: Memo, plural: memos}
      versions:
        - name: v1
          served: true
          storage: true
          schema: {openAPIV3Schema: {type: object}}
  YAML
}

# Its stored hash has no salt.
resource "k8s_wait_ready" "write_only" {
  namespace   = "stored"
  manifest_wo = "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {mode: safe}}"
}

resource "k8s_wait_ready" "release" {
  namespace     = "stored"
  helm_release  = "shop"
  helm_revision = 1
  store_objects = "unready"
}

resource "k8s_wait_ready" "full" {
  title             = "everything"
  namespace         = "stored"
  diff_values       = "none"
  wait_for_old_pods = true
  keep_outputs      = true

  object {
    kind    = "ConfigMap"
    name    = "settings"
    outputs = { region = "data.region" }
  }
  object {
    kind             = "ReplicaSet"
    min_count        = 0
    max_unready_pods = "10%"
  }

  http {
    service      = "web"
    port         = 80
    path         = "/version"
    namespace    = "stored"
    status       = [200]
    body_matches = "^1"
  }
}

# keep_outputs is not set.
resource "k8s_wait_ready" "outputs" {
  namespace = "stored"

  object {
    kind    = "ConfigMap"
    name    = "settings"
    outputs = { mode = "data.mode" }
  }
}
