provider "k8s" {
  # For every Bucket, in every gate.
  rule {
    kind       = "buckets.shop.example.com"
    conditions = { Synced = "True", Degraded = "False" }
  }
}

resource "k8s_wait_ready" "data" {
  namespace = "shop"
  recheck   = "when_not_ready"

  object {
    kind = "buckets.shop.example.com"
    name = "media"
  }

  # For this object alone.
  object {
    kind        = "imports.shop.example.com"
    name        = "catalog"
    ready_when  = "status.phase == 'Loaded' && status.rows > 0"
    failed_when = "status.phase == 'Abandoned'"
    outputs     = { rows = "status.rows" }
  }
}
