apiVersion: v1
kind: Node
metadata:
  name: node
  labels:
    kubernetes.io/hostname: node
    kubernetes.io/os: linux
spec:
  podCIDR: 10.244.0.0/16
