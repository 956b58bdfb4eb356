apiVersion: app.terraform.io/v1alpha2
kind: Module
metadata:
  name: example
  namespace: default
  generation: 1
status:
  run:
    status: errored
