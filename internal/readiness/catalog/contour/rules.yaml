# Contour: https://github.com/projectcontour/contour
#
# The causes of Valid=False are in the condition's list of errors.
group: projectcontour.io
kinds: [HTTPProxy, ExtensionService]
source:
  repository: github.com/projectcontour/contour
  commit: 31c4bb38e0a5
  function: internal/status/proxystatus.go ConditionFor, Mutate; internal/dag/httpproxy_processor.go computeHTTPProxy
workloads: none
states:
  # Its certificate may still be being issued.
  - state: progressing
    when: >-
      condition('Valid').status == 'False' &&
      condition('Valid').errors.all(e, e.reason == 'SecretNotValid' && e.message.contains('not found'))
    message: condition('Valid').errors[0].message
  # A Service, or the proxy that includes it, may be created a moment later.
  - state: failing
    when: condition('Valid').status == 'False'
    message: condition('Valid').errors.map(e, e.message).join('; ')
    longWindow: true
  - state: ready
    when: condition('Valid').status == 'True'
---
# The CRDs declare a status, which Contour does not write.
group: projectcontour.io
kinds: [TLSCertificateDelegation, ContourConfiguration, ContourDeployment]
source:
  repository: github.com/projectcontour/contour
  commit: 31c4bb38e0a5
  function: internal/status/cache.go
workloads: none
states:
  - state: ready
