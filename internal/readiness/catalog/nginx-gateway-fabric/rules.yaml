# NGINX Gateway Fabric: https://github.com/nginx/nginx-gateway-fabric
#
# A policy has conditions for each Gateway or route that it affects.
group: gateway.nginx.org
kinds: ["*Policy"]
source:
  repository: github.com/nginx/nginx-gateway-fabric
  commit: e55bfe33969f
  function: internal/controller/status/prepare_requests.go PrepareNGFPolicyRequests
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
group: gateway.nginx.org
kinds: [SnippetsFilter, AuthenticationFilter]
source:
  repository: github.com/nginx/nginx-gateway-fabric
  commit: e55bfe33969f
  function: internal/controller/status/prepare_requests.go PrepareSnippetsFilterRequests
workloads: none
states:
  - state: failing
    when: status.controllers.exists(c, condition(c.conditions, 'Accepted').status == 'False')
    message: >-
      status.controllers.map(c, condition(c.conditions, 'Accepted')).filter(c, c.?status.orValue('') == 'False')[0].message
  - state: ready
    when: status.controllers.exists(c, condition(c.conditions, 'Accepted').status == 'True')
    message: "'it has been accepted'"
---
group: gateway.nginx.org
kinds: [NginxGateway]
source:
  repository: github.com/nginx/nginx-gateway-fabric
  commit: e55bfe33969f
  function: internal/controller/status/prepare_requests.go PrepareNginxGatewayStatus
workloads: none
states:
  - state: failing
    when: condition('Valid').status == 'False'
  - state: ready
    when: condition('Valid').status == 'True'
---
# An NginxProxy has no status. Its faults show on the GatewayClass or Gateway that refers to it.
group: gateway.nginx.org
kinds: [NginxProxy]
source:
  repository: github.com/nginx/nginx-gateway-fabric
  commit: e55bfe33969f
  function: internal/controller/status/prepare_requests.go
workloads: none
states:
  - state: ready
