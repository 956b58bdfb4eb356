# AWS Private CA Issuer: https://github.com/cert-manager/aws-privateca-issuer
#
# An issuer is ready when its spec is valid and its credentials load.
group: awspca.cert-manager.io
kinds: [AWSPCAIssuer, AWSPCAClusterIssuer]
source:
  repository: github.com/cert-manager/aws-privateca-issuer
  commit: cc32c134687a
  function: pkg/controllers/genericissuer_controller.go Reconcile
workloads: none
states:
  - state: ready
    when: condition('Ready').status == 'True'
  - state: failing
    when: condition('Ready').reason == 'Validation'
  # Credentials that were made in the same apply can take a while to work.
  - state: failing
    when: condition('Ready').status == 'False'
    longWindow: true
