# The ID is the names of the CRDs, separated by commas.
terraform import k8s_crd_established.backups backups.storage.example.com
