# approver-policy: https://github.com/cert-manager/approver-policy
#
# A policy is ready when every approver plugin accepts it.
group: policy.cert-manager.io
kinds: [CertificateRequestPolicy]
source:
  repository: github.com/cert-manager/approver-policy
  commit: 81ac7e0cf259
  function: pkg/internal/controllers/certificaterequestpolicies.go reconcileStatusPatch
workloads: none
states:
  - state: ready
    when: condition('Ready').status == 'True'
  # A plugin may also answer that it is not ready yet.
  - state: failing
    when: condition('Ready').status == 'False'
    longWindow: true
