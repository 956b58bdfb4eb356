apiVersion: postgresql.cnpg.io/v1
kind: ImageCatalog
metadata:
  name: example
  namespace: default
  generation: 1
