apiVersion: app.terraform.io/v1alpha2
kind: Workspace
metadata:
  name: example
  namespace: default
  generation: 1
status:
  workspaceID: ws-1
