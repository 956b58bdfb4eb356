apiVersion: policy.linkerd.io/v1alpha1
kind: EgressNetwork
metadata:
  name: example
  namespace: default
  generation: 1
