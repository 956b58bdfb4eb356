apiVersion: getambassador.io/v3alpha1
kind: Mapping
metadata:
  name: example
  namespace: default
  generation: 1
