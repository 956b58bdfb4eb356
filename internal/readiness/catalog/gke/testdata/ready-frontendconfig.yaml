apiVersion: networking.gke.io/v1beta1
kind: FrontendConfig
metadata:
  name: example
  namespace: default
  generation: 1
