apiVersion: gateway.nginx.org/v1alpha1
kind: NginxGateway
metadata:
  name: example
  namespace: default
  generation: 1
