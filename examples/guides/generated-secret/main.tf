# Stands for anything that makes a controller generate a Secret.
resource "helm_release" "access" {
  name      = "access"
  namespace = "shop"
  chart     = "${path.module}/chart"
}

# Its id is unknown in the first plan, and known in every later one.
resource "terraform_data" "installed" {
  depends_on = [helm_release.access]
}

ephemeral "k8s_secret" "deployer" {
  namespace = "shop"
  name      = "deployer-token"
  keys      = ["token", "ca.crt"]
  triggers  = { installed = terraform_data.installed.id }
}

provider "kubernetes" {
  host                   = var.host
  token                  = ephemeral.k8s_secret.deployer.data["token"]
  cluster_ca_certificate = ephemeral.k8s_secret.deployer.data["ca.crt"]
}

resource "kubernetes_config_map_v1" "settings" {
  metadata {
    name      = "settings"
    namespace = "shop"
  }
  data = { mode = "fast" }
}
