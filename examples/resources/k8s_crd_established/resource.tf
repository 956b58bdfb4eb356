# Create or update the CRDs in a file, and wait until they are served.
resource "k8s_crd_established" "backups" {
  manifest = file("${path.module}/backups.crd.yaml")
}

# Only wait, for a CRD that something else installs.
resource "k8s_crd_established" "certificates" {
  names   = ["certificates.pki.example.com"]
  timeout = "5m"
}

output "backup_versions" {
  value = k8s_crd_established.backups.crds["backups.storage.example.com"].served_versions
}
