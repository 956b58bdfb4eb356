# Holds the apply until the last pod of the old version has gone.
resource "k8s_wait_deleted" "old_workers" {
  namespace = "shop"

  object {
    kind           = "Pod"
    label_selector = "app=old-worker"
  }
}
