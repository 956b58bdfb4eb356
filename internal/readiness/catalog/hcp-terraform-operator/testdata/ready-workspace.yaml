apiVersion: app.terraform.io/v1alpha2
kind: Workspace
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: 1
  workspaceID: ws-1
