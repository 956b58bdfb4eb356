apiVersion: app.terraform.io/v1alpha2
kind: Module
metadata:
  name: example
  namespace: default
  generation: 1
status:
  configurationVersion:
    id: cv-2
  run:
    status: applied
    configurationVersion: cv-1
