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
  # A Secret with its credentials, or a plugin that it names, may be created a moment later.
  - state: failing
    when: condition('Programmed').status == 'False' && condition('Programmed').reason == 'Invalid'
    longWindow: true
  - state: ready
    when: condition('Programmed').status == 'True'
---
# A policy has conditions for each Service that names it, and none until one does.
group: configuration.konghq.com
kinds: [KongUpstreamPolicy]
source:
  repository: github.com/Kong/kubernetes-ingress-controller
  commit: 1fa68f8642da
  function: internal/controllers/configuration/kongupstreampolicy_utils.go enforceKongUpstreamPolicyStatus
workloads: none
states:
  # A conflict with another policy may end when a Service is applied a moment later.
  - state: failing
    when: >-
      status.ancestors.exists(a, ['Accepted', 'ResolvedRefs', 'Programmed'].exists(name,
      condition(a.conditions, name).status == 'False' && condition(a.conditions, name).reason != 'Pending'))
    message: >-
      status.ancestors.map(a, a.conditions
      .filter(c, c.type in ['Accepted', 'ResolvedRefs', 'Programmed'] && c.status == 'False')
      .map(c, a.ancestorRef.name + ' reports ' + c.reason + ': ' + c.?message.orValue(''))
      .join('; ')).filter(m, m != '').join('; ')
    longWindow: true
  # Each controller has to answer for this generation. Its entries for earlier ones are leftovers.
  - state: ready
    when: >-
      size(status.ancestors) > 0 &&
      status.ancestors.all(a, status.ancestors.exists(b,
      b.?controllerName.orValue('') == a.?controllerName.orValue('') &&
      condition(b.conditions, 'Accepted').status == 'True')) &&
      status.ancestors.all(a, ['Accepted', 'Programmed'].all(name,
      condition(a.conditions, name).?status.orValue('True') == 'True'))
    message: "'it has been accepted'"
  - state: progressing
    message: "'Kong has not programmed it for a Service yet'"
