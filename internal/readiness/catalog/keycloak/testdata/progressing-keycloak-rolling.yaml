apiVersion: k8s.keycloak.org/v2alpha1
kind: Keycloak
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'True'
      observedGeneration: 1
    - type: HasErrors
      status: 'False'
      observedGeneration: 1
    - type: RollingUpdate
      status: 'True'
      observedGeneration: 1
