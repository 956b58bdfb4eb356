apiVersion: k8s.keycloak.org/v2alpha1
kind: Keycloak
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
      observedGeneration: 1
    - type: HasErrors
      status: 'True'
      message: the server crashed
      observedGeneration: 1
