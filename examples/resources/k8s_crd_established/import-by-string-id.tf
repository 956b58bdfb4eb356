import {
  to = k8s_crd_established.backups
  id = "backups.storage.example.com"
}
