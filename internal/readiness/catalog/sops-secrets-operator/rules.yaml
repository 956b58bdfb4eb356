# SOPS Secrets Operator: https://github.com/isindir/sops-secrets-operator
#
# A SopsSecret's whole status is one message.
group: isindir.github.com
kinds: [SopsSecret]
source:
  repository: github.com/isindir/sops-secrets-operator
  commit: 2cfc1e0a6630
  function: internal/controllers/sopssecret_controller.go UpdateSopsSecretStatus
workloads: none
states:
  - state: ready
    when: status.message == 'Healthy'
  - state: suspended
    when: status.message == 'Reconciliation is suspended'
  # Access to a key that was granted in the same apply can take a while to work.
  - state: failing
    when: status.message.lowerAscii().endsWith('error')
    longWindow: true
