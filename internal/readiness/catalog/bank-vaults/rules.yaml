# Bank-Vaults Operator: https://github.com/bank-vaults/vault-operator
#
# A Vault is ready when it has a leader and every pod answers. Healthy is False, with an error, while they start
# too.
group: vault.banzaicloud.com
kinds: [Vault]
source:
  repository: github.com/bank-vaults/vault-operator
  commit: 76407678c9dc
  function: pkg/controller/vault/vault_controller.go Reconcile
workloads: owned
states:
  - state: ready
    when: condition('Healthy').status == 'True'
  - state: progressing
    when: condition('Healthy').error != ''
    message: condition('Healthy').error
