apiVersion: app.terraform.io/v1alpha2
kind: Module
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: 1
  configurationVersion:
    id: cv-1
  run:
    status: applied
    configurationVersion: cv-1
