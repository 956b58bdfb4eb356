# Capsule: https://github.com/projectcapsule/capsule
#
# Older releases give a Tenant only a state. A cordoned one is as its spec asks.
group: capsule.clastix.io
kinds: [Tenant]
source:
  repository: github.com/projectcapsule/capsule
  commit: 65a4e19e028f
  function: internal/controllers/tenant/status.go updateTenantStatus
workloads: none
states:
  - state: failing
    when: condition('Ready').status == 'False' && condition('Ready').reason == 'Failed'
  - state: ready
    when: condition('Ready').status == 'True' || status.state in ['Active', 'Cordoned'] && !has(status.conditions)
    message: "'it is ' + status.state"
