apiVersion: metal3.io/v1alpha1
kind: BareMetalHost
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  online: true
status:
  operationalStatus: OK
  provisioning:
    state: available
