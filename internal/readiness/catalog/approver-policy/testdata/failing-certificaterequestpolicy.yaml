apiVersion: policy.cert-manager.io/v1alpha1
kind: CertificateRequestPolicy
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
      reason: NotReady
      message: a plugin refused it
      observedGeneration: 1
