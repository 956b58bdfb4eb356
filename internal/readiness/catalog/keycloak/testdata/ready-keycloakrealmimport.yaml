apiVersion: k8s.keycloak.org/v2alpha1
kind: KeycloakRealmImport
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Done
      status: 'True'
    - type: HasErrors
      status: 'False'
