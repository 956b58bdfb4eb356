apiVersion: metal3.io/v1alpha1
kind: BareMetalHost
metadata:
  name: example
  namespace: default
  generation: 1
status:
  operationalStatus: OK
  provisioning:
    state: externally provisioned
