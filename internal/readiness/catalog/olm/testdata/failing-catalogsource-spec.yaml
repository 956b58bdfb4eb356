apiVersion: operators.coreos.com/v1alpha1
kind: CatalogSource
metadata:
  name: example
  namespace: default
  generation: 1
status:
  reason: SpecInvalidError
  message: it has no image
