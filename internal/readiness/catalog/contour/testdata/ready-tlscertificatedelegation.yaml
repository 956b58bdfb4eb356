apiVersion: projectcontour.io/v1
kind: TLSCertificateDelegation
metadata:
  name: example
  namespace: default
  generation: 1
