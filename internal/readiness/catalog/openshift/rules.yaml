# OpenShift: https://github.com/openshift/api
#
# A Route is ready when the routers that answer for its present host have admitted it. It records no generation.
group: route.openshift.io
kinds: [Route]
source:
  repository: github.com/openshift/api
  commit: 2a3d73913b5a
  function: >-
    route/v1/types.go RouteIngress, RouteIngressConditionType
workloads: none
states:
  # Another Route that claims the host may be deleted a moment later.
  - state: failing
    when: >-
      status.ingress.exists(i, spec.?host.orValue('') in ['', i.host] && condition(i.conditions, 'Admitted').status == 'False')
    message: >-
      status.ingress.map(i, i.conditions.filter(c, c.type == 'Admitted' && c.status == 'False')
      .map(c, 'router ' + i.routerName + ' reports ' + c.reason + ': ' + c.?message.orValue(''))
      .join('; ')).filter(m, m != '').join('; ')
    longWindow: true
  - state: ready
    when: >-
      cel.bind(answers, status.ingress.filter(i, spec.?host.orValue('') in ['', i.host]),
      size(answers) > 0 && answers.all(i, condition(i.conditions, 'Admitted').status == 'True'))
    message: "'it has been admitted'"
  - state: progressing
    message: "'it waits to be admitted by a router'"
