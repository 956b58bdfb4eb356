# Kong Ingress Controller: https://github.com/Kong/kubernetes-ingress-controller
#
# These get no status, though the CRDs of the plugins declare one.
group: configuration.konghq.com
kinds: [KongPlugin, KongClusterPlugin, KongIngress, IngressClassParameters]
source:
  repository: github.com/Kong/kubernetes-ingress-controller
  commit: 1fa68f8642da
  function: internal/controllers/configuration/zz_generated.controllers.go KongV1KongPluginReconciler.Reconcile
workloads: none
states:
  - state: ready
---
# Programmed is False with reason Pending until the configuration has been sent to Kong.
group: configuration.konghq.com
kinds: [KongConsumer, KongConsumerGroup, KongVault, KongCustomEntity]
source:
  repository: github.com/Kong/kubernetes-ingress-controller
  commit: 1fa68f8642da
  function: internal/controllers/utils/conditions.go EnsureProgrammedCondition
workloads: none
states:
  - state: failing
    when: condition('Programmed').status == 'False' && condition('Programmed').reason == 'Invalid'
  - state: ready
    when: condition('Programmed').status == 'True'
