apiVersion: cert-manager.io/v1
kind: CertificateRequest
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Approved
      status: 'True'
