locals {
  manifest = templatefile("${path.module}/web.yaml.tftpl", { image = var.image })
}

# Stands for the resource that commits the file to the repository that Argo CD or Flux follows.
resource "terraform_data" "commit" {
  input = local.manifest
}

resource "k8s_wait_ready" "web" {
  depends_on = [terraform_data.commit]
  namespace  = "shop"
  manifest   = local.manifest
  timeout    = "15m" # the sync interval, and then the rollout

  store_objects = "unready"
}
