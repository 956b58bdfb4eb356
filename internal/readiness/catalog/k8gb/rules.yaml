# k8gb: https://github.com/k8gb-io/k8gb
#
# A Gslb is ready when each of its hosts has a healthy Service in this cluster. A host is Unhealthy while pods start.
group: k8gb.io
kinds: [Gslb]
source:
  repository: github.com/k8gb-io/k8gb
  commit: 382afeeaedde
  function: controllers/gslb_controller_reconciliation.go (sets status.serviceHealth)
workloads: none
states:
  - state: ready
    when: size(status.serviceHealth) > 0 && status.serviceHealth.all(host, status.serviceHealth[host] == 'Healthy')
  - state: progressing
    when: size(status.serviceHealth) > 0
    message: status.serviceHealth.map(host, host + ' is ' + status.serviceHealth[host]).join('; ')
---
# This is the group of older releases.
group: k8gb.absa.oss
kinds: [Gslb]
source:
  repository: github.com/k8gb-io/k8gb
  commit: 382afeeaedde
  function: controllers/gslb_legacy_controller.go (sets status.serviceHealth)
workloads: none
states:
  - state: ready
    when: size(status.serviceHealth) > 0 && status.serviceHealth.all(host, status.serviceHealth[host] == 'Healthy')
  - state: progressing
    when: size(status.serviceHealth) > 0
    message: status.serviceHealth.map(host, host + ' is ' + status.serviceHealth[host]).join('; ')
