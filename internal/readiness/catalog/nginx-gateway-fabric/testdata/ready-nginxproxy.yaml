apiVersion: gateway.nginx.org/v1alpha2
kind: NginxProxy
metadata:
  name: example
  namespace: default
  generation: 1
