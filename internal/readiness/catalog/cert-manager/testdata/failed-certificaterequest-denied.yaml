apiVersion: cert-manager.io/v1
kind: CertificateRequest
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Denied
      status: 'True'
      reason: policy.cert-manager.io
      message: no policy allows it
