action "k8s_wait_ready" "database" {
  config {
    namespace = "shop"

    object {
      kind = "StatefulSet"
      name = "db"
    }
  }
}

# Stands for any resource that needs the database.
resource "terraform_data" "schema" {
  lifecycle {
    action_trigger {
      events  = [before_create, before_update]
      actions = [action.k8s_wait_ready.database]
    }
  }
}
