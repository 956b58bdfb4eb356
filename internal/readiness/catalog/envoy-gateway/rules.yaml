# Envoy Gateway: https://github.com/envoyproxy/gateway
#
# A policy has conditions for each Gateway that it affects, and none while its target does not exist.
group: gateway.envoyproxy.io
kinds: ["*Policy"]
source:
  repository: github.com/envoyproxy/gateway
  commit: d32f28294245
  function: internal/gatewayapi/status/policy.go SetAcceptedForPolicyAncestor, SetTranslationErrorForPolicyAncestor
workloads: none
states:
  # Its target, or a Secret that it names, may be created a moment later.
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
    message: "'no controller has accepted this generation of it yet'"
---
# An EnvoyProxy gets no status until something refers to it, and none at all in older releases.
group: gateway.envoyproxy.io
kinds: [EnvoyProxy, HTTPRouteFilter]
source:
  repository: github.com/envoyproxy/gateway
  commit: d32f28294245
  function: internal/gatewayapi/status/envoyproxy.go UpdateEnvoyProxyStatusAccepted
workloads: none
states:
  - state: failing
    when: status.ancestors.exists(a, condition(a.conditions, 'Accepted').status == 'False')
    message: >-
      status.ancestors.map(a, condition(a.conditions, 'Accepted')).filter(c, c.?status.orValue('') == 'False')[0].message
  - state: ready
---
# A refusal is written as a condition of type Invalid with status False.
group: gateway.envoyproxy.io
kinds: [Backend]
source:
  repository: github.com/envoyproxy/gateway
  commit: d32f28294245
  function: internal/gatewayapi/status/backend.go computeBackendAcceptedCondition
workloads: none
states:
  - state: failing
    when: condition('Invalid').status == 'False' || condition('Accepted').status == 'False'
  - state: ready
    when: condition('Accepted').status == 'True'
