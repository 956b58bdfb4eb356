ephemeral "k8s_secret" "database" {
  namespace = "shop"
  name      = "db-app"
  keys      = ["username", "password"]
}

# Stands for a provider block or a write-only argument, which can also take ephemeral values.
resource "terraform_data" "seed" {
  provisioner "local-exec" {
    command = "./seed.sh"
    environment = {
      PGUSER     = ephemeral.k8s_secret.database.data.username
      PGPASSWORD = ephemeral.k8s_secret.database.data.password
    }
  }
}
