apiVersion: gateway.nginx.org/v1alpha1
kind: NginxGateway
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Valid
      status: 'False'
      reason: Invalid
      observedGeneration: 1
