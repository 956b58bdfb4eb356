apiVersion: operators.coreos.com/v1alpha1
kind: CatalogSource
metadata:
  name: example
  namespace: default
  generation: 1
status:
  connectionState:
    lastObservedState: TRANSIENT_FAILURE
