# Sealed Secrets: https://github.com/bitnami-labs/sealed-secrets
#
# A SealedSecret is ready when it has been decrypted into its Secret. A controller that runs with
# --update-status=false writes no status, and needs a rule of the user's own.
group: bitnami.com
kinds: [SealedSecret]
source:
  repository: github.com/bitnami-labs/sealed-secrets
  commit: 86671a8851be
  function: pkg/controller/controller.go updateSealedSecretStatus
workloads: none
states:
  - state: ready
    when: condition('Synced').status == 'True'
  - state: failing
    when: condition('Synced').status == 'False'
