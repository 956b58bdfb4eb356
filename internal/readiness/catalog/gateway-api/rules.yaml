# Gateway API: https://github.com/kubernetes-sigs/gateway-api
#
# Many controllers write these statuses, so the rules follow the conditions and reasons that the API defines.
# A class that is accepted works even with CRDs of a release that its controller does not know.
group: gateway.networking.k8s.io
kinds: [GatewayClass]
source:
  repository: github.com/kubernetes-sigs/gateway-api
  commit: 4564255ac2c3
  function: apis/v1/gatewayclass_types.go GatewayClassConditionReason
workloads: none
states:
  - state: failing
    when: condition('Accepted').status == 'False' && !(condition('Accepted').reason in ['Pending', 'Waiting'])
  - state: ready
    when: condition('Accepted').status == 'True'
---
# A Gateway is ready when it and every listener are programmed. Accepted comes well before that. Controllers that
# run a proxy in the Gateway's namespace make the Gateway its owner.
group: gateway.networking.k8s.io
kinds: [Gateway, ListenerSet]
source:
  repository: github.com/kubernetes-sigs/gateway-api
  commit: 4564255ac2c3
  function: apis/v1/gateway_types.go GatewayConditionReason, ListenerConditionReason
workloads: owned
states:
  - state: failing
    when: >-
      condition('Accepted').status == 'False' &&
      !(condition('Accepted').reason in ['Pending', 'NotReconciled', 'ListenersNotValid', 'ParentNotAccepted'])
  - state: failing
    when: condition('ResolvedRefs').status == 'False' && condition('ResolvedRefs').reason != 'ListenersNotResolved'
    longWindow: true
  # A listener has InvalidCertificateRef until its certificate has been issued, and controllers differ on which
  # other conditions that turns False.
  - state: failing
    when: >-
      status.listeners.exists(l,
      condition(l.conditions, 'ResolvedRefs').?reason.orValue('') != 'InvalidCertificateRef' &&
      (condition(l.conditions, 'Conflicted').status == 'True' ||
      ['Accepted', 'ResolvedRefs'].exists(name,
      condition(l.conditions, name).status == 'False' && condition(l.conditions, name).reason != 'Pending')))
    message: >-
      status.listeners.map(l, l.conditions.filter(c,
      c.type == 'Conflicted' ? c.status == 'True' : c.type in ['Accepted', 'ResolvedRefs'] && c.status == 'False')
      .map(c, 'listener ' + l.name + ' has ' + c.reason + ': ' + c.message).join('; ')).filter(m, m != '').join('; ')
  - state: progressing
    when: status.listeners.exists(l, condition(l.conditions, 'ResolvedRefs').reason == 'InvalidCertificateRef')
    message: >-
      status.listeners.map(l, l.conditions.filter(c, c.type == 'ResolvedRefs' && c.reason == 'InvalidCertificateRef')
      .map(c, 'listener ' + l.name + ' waits for its certificate: ' + c.message).join('; ')).filter(m, m != '').join('; ')
  # Some controllers say these until the Service or load balancer behind it exists.
  - state: failing
    when: >-
      condition('Programmed').status == 'False' && condition('Programmed').reason in ['Invalid', 'AddressNotUsable'] ||
      condition('Accepted').status == 'False' && condition('Accepted').reason == 'ListenersNotValid'
    longWindow: true
  - state: progressing
    when: >-
      condition('Programmed').status == 'True' &&
      status.listeners.exists(l, l.conditions.exists(c, c.type == 'Programmed' && c.status != 'True'))
    message: >-
      'these listeners are not programmed yet: ' +
      status.listeners.filter(l, l.conditions.exists(c, c.type == 'Programmed' && c.status != 'True')).map(l, l.name).join(', ')
  - state: ready
    when: condition('Programmed').status == 'True' && condition('Accepted').?status.orValue('True') == 'True'
---
# A route is ready when every parent in its spec has accepted this generation and resolved its backends.
# Controllers leave behind entries for dropped parents and earlier generations, which are ignored. A reference
# that names no section may get an answer for each listener.
group: gateway.networking.k8s.io
kinds: ["*Route"]
source:
  repository: github.com/kubernetes-sigs/gateway-api
  commit: 4564255ac2c3
  function: apis/v1/shared_types.go RouteConditionReason, RouteParentStatus
workloads: none
states:
  - state: failing
    when: >-
      status.parents.exists(p, spec.parentRefs.exists(ref, ref.name == p.parentRef.name &&
      cel.bind(own, metadata.?namespace.orValue('default'),
      ref.?namespace.orValue(own) == p.parentRef.?namespace.orValue(own)) &&
      (!has(ref.sectionName) || ref.sectionName == p.parentRef.sectionName)) &&
      (condition(p.conditions, 'PartiallyInvalid').status == 'True' ||
      ['Accepted', 'ResolvedRefs'].exists(name, condition(p.conditions, name).status == 'False' &&
      !(condition(p.conditions, name).reason in ['Pending', 'NoReadyListeners', 'EndpointsNotFound']))))
    message: >-
      status.parents.map(p, p.conditions
      .filter(c, c.?observedGeneration.orValue(metadata.generation) >= metadata.generation)
      .filter(c, c.type == 'PartiallyInvalid' ? c.status == 'True' :
      c.type in ['Accepted', 'ResolvedRefs', 'Programmed', 'Reconciled'] && c.status == 'False')
      .map(c, 'parent ' + p.parentRef.name + ' reports ' + c.reason + ': ' + c.?message.orValue(''))
      .join('; ')).filter(m, m != '').join('; ')
    # Its Gateway, listener, Service or ReferenceGrant may be created a moment later.
    longWindow: true
  # A route without parents is reached by delegation, if at all, and no controller has to answer for it.
  - state: ready
    when: size(spec.?parentRefs.orValue([])) == 0
    message: "'it has no parent to wait for'"
    warning: "'it names no parent in spec.parentRefs'"
  - state: ready
    when: >-
      spec.parentRefs.all(ref, cel.bind(answers, status.parents.filter(p, ref.name == p.parentRef.name &&
      ref.?kind.orValue('Gateway') == p.parentRef.?kind.orValue('Gateway') &&
      cel.bind(own, metadata.?namespace.orValue('default'),
      ref.?namespace.orValue(own) == p.parentRef.?namespace.orValue(own)) &&
      (!has(ref.sectionName) || ref.sectionName == p.parentRef.?sectionName.orValue('')) &&
      (!has(ref.port) || ref.port == p.parentRef.?port.orValue(ref.port)) &&
      size(condition(p.?conditions.orValue([]), 'Accepted')) > 0),
      size(answers) > 0 && answers.all(p, ['Accepted', 'ResolvedRefs', 'Programmed', 'Reconciled'].all(name,
      condition(p.conditions, name).?status.orValue('True') == 'True'))))
    message: "'every parent has accepted it'"
  - state: progressing
    when: >-
      status.parents.exists(p, ['Accepted', 'ResolvedRefs', 'Programmed', 'Reconciled'].exists(name,
      condition(p.conditions, name).status == 'False'))
    message: >-
      status.parents.map(p, p.conditions
      .filter(c, c.?observedGeneration.orValue(metadata.generation) >= metadata.generation)
      .filter(c, c.type == 'PartiallyInvalid' ? c.status == 'True' :
      c.type in ['Accepted', 'ResolvedRefs', 'Programmed', 'Reconciled'] && c.status == 'False')
      .map(c, 'parent ' + p.parentRef.name + ' reports ' + c.reason + ': ' + c.?message.orValue(''))
      .join('; ')).filter(m, m != '').join('; ')
  - state: progressing
    message: "'it waits to be accepted by ' + spec.parentRefs.map(ref, ref.name).join(' and ')"
---
group: gateway.networking.k8s.io
kinds: [BackendTLSPolicy, BackendLBPolicy]
source:
  repository: github.com/kubernetes-sigs/gateway-api
  commit: 4564255ac2c3
  function: apis/v1/policy_types.go PolicyConditionReason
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
# A grant has no status.
group: gateway.networking.k8s.io
kinds: [ReferenceGrant]
source:
  repository: github.com/kubernetes-sigs/gateway-api
  commit: 4564255ac2c3
  function: apis/v1beta1/referencegrant_types.go ReferenceGrant
workloads: none
states:
  - state: ready
---
# The experimental channel's policy has the status of the others.
group: gateway.networking.x-k8s.io
kinds: [XBackendTrafficPolicy]
source:
  repository: github.com/kubernetes-sigs/gateway-api
  commit: 4564255ac2c3
  function: apisx/v1alpha1/xbackendtrafficpolicy_types.go XBackendTrafficPolicy; apis/v1/policy_types.go PolicyConditionReason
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
