apiVersion: k8gb.io/v1beta1
kind: Gslb
metadata:
  name: example
  namespace: default
  generation: 1
status:
  serviceHealth:
    shop.example.com: Unhealthy
