apiVersion: metal3.io/v1alpha1
kind: BareMetalHost
metadata:
  name: example
  namespace: default
  generation: 1
status:
  operationalStatus: error
  errorMessage: the BMC refused the credentials
  provisioning:
    state: registering
