# Infisical Kubernetes Operator: https://github.com/Infisical/kubernetes-operator
#
# An InfisicalSecret is ready when its Secrets are written. Whether workloads were restarted is not read.
group: secrets.infisical.com
kinds: [InfisicalSecret]
source:
  repository: github.com/Infisical/kubernetes-operator
  commit: 8a8a6c7ba4b0
  function: internal/services/infisicalsecret/conditions.go SetReadyToSyncSecretsConditions
workloads: none
states:
  - state: ready
    when: condition('secrets.infisical.com/ReadyToSyncSecrets').status == 'True'
  # It is tried again only at its resync interval.
  - state: failing
    when: condition('secrets.infisical.com/ReadyToSyncSecrets').status == 'False'
    longWindow: true
---
# An InfisicalStaticSecret reports the outcome of its latest sync.
group: secrets.infisical.com
kinds: [InfisicalStaticSecret]
source:
  repository: github.com/Infisical/kubernetes-operator
  commit: 8a8a6c7ba4b0
  function: internal/services/infisicalstaticsecret/conditions.go setReconcileStatusCondition
workloads: none
states:
  - state: ready
    when: condition('secrets.infisical.com/LastReconcileStatus').status == 'True'
  # Its InfisicalAuth may not be ready yet.
  - state: failing
    when: condition('secrets.infisical.com/LastReconcileStatus').status == 'False'
    longWindow: true
---
# These are ready when the operator has reached Infisical with them.
group: secrets.infisical.com
kinds: [InfisicalAuth, InfisicalConnection]
source:
  repository: github.com/Infisical/kubernetes-operator
  commit: 8a8a6c7ba4b0
  function: internal/services/infisicalauth/conditions.go; internal/services/infisicalconnection/handler.go
workloads: none
states:
  - state: ready
    when: condition('secrets.infisical.com/IsReady').status == 'True'
  - state: failing
    when: condition('secrets.infisical.com/IsReady').status == 'False'
    longWindow: true
