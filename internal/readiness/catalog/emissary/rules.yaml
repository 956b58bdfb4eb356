# Emissary-ingress: https://github.com/emissary-ingress/emissary
#
# A Mapping gets a status only with AMBASSADOR_UPDATE_MAPPING_STATUS. A Host gets one only from Edge Stack.
group: getambassador.io
kinds: [Mapping, Host]
source:
  repository: github.com/emissary-ingress/emissary
  commit: 3ebe0f4687ff
  function: python/ambassador/src/ambassador/ir/irhttpmapping.py status
workloads: none
states:
  - state: failing
    when: status.state == 'Inactive'
    message: status.reason
  - state: failing
    when: status.state == 'Error'
    message: status.errorReason
    longWindow: true
  - state: progressing
    when: status.state in ['Initial', 'Pending']
  - state: ready
