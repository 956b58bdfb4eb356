# Vault Secrets Operator: https://github.com/hashicorp/vault-secrets-operator
#
# A secret is ready when it has been synced from the present spec. Releases before 1.0 have no conditions: they
# write lastGeneration only on success, and report errors only in events.
group: secrets.hashicorp.com
kinds: [VaultStaticSecret, VaultDynamicSecret]
source:
  repository: github.com/hashicorp/vault-secrets-operator
  commit: 9b840a5a0c34
  function: controllers/{vaultstaticsecret,vaultdynamicsecret}_controller.go updateStatus
workloads: none
states:
  # Its VaultAuth, or its role in Vault, may be made a moment later.
  - state: failing
    when: condition('Ready').status == 'False'
    message: condition('SecretSynced').message
    longWindow: true
  - state: ready
    when: status.lastGeneration == metadata.generation
---
# A VaultPKISecret records its generation on failure too.
group: secrets.hashicorp.com
kinds: [VaultPKISecret]
source:
  repository: github.com/hashicorp/vault-secrets-operator
  commit: 9b840a5a0c34
  function: controllers/vaultpkisecret_controller.go updateStatus
workloads: none
states:
  # Its VaultAuth, or its role in Vault, may be made a moment later.
  - state: failing
    when: condition('Ready').status == 'False' || status.error != ''
    message: condition('SecretSynced').message
    longWindow: true
  - state: ready
    when: status.valid == true
---
# These are ready when the operator has validated them. A VaultConnection is invalid until Vault answers.
group: secrets.hashicorp.com
kinds: [VaultAuth, VaultConnection, SecretTransformation]
source:
  repository: github.com/hashicorp/vault-secrets-operator
  commit: 9b840a5a0c34
  function: controllers/{vaultauth,vaultconnection,secrettransformation}_controller.go Reconcile
workloads: none
states:
  - state: ready
    when: status.valid == true
  - state: failing
    when: status.valid == false
    message: status.error
    longWindow: true
---
# A VaultAuthGlobal is only read by the VaultAuths that refer to it.
group: secrets.hashicorp.com
kinds: [VaultAuthGlobal]
source:
  repository: github.com/hashicorp/vault-secrets-operator
  commit: 9b840a5a0c34
  function: controllers/vaultauthglobal_controller.go Reconcile (no status is written)
workloads: none
states:
  - state: ready
