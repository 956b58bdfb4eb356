# Linkerd: https://github.com/linkerd/linkerd2
#
# The policy controller writes a status only for routes, rate limits and egress networks.
group: policy.linkerd.io
kinds: [Server, ServerAuthorization, AuthorizationPolicy, MeshTLSAuthentication, NetworkAuthentication]
source:
  repository: github.com/linkerd/linkerd2
  commit: b24cd4059841
  function: policy-controller/k8s/status/src/index.rs Controller::run
workloads: none
states:
  - state: ready
---
group: linkerd.io
kinds: [ServiceProfile]
source:
  repository: github.com/linkerd/linkerd2
  commit: b24cd4059841
  function: policy-controller/k8s/status/src/index.rs Controller::run
workloads: none
states:
  - state: ready
---
# Its own HTTPRoute has the status of a Gateway API route, without generations.
group: policy.linkerd.io
kinds: [HTTPRoute]
source:
  repository: github.com/linkerd/linkerd2
  commit: b24cd4059841
  function: policy-controller/k8s/status/src/index.rs Controller::run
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
group: policy.linkerd.io
kinds: [HTTPLocalRateLimitPolicy, EgressNetwork]
source:
  repository: github.com/linkerd/linkerd2
  commit: b24cd4059841
  function: policy-controller/k8s/status/src/index.rs Controller::run
workloads: none
states:
  - state: failing
    when: condition('Accepted').status == 'False'
  - state: ready
    when: condition('Accepted').status == 'True'
