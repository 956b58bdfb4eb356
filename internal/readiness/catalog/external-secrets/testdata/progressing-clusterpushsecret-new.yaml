apiVersion: external-secrets.io/v1alpha1
kind: ClusterPushSecret
metadata:
  name: example
  generation: 1
