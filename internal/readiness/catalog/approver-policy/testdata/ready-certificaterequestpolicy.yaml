apiVersion: policy.cert-manager.io/v1alpha1
kind: CertificateRequestPolicy
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'True'
      reason: Ready
      observedGeneration: 1
