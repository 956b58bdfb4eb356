# Apache APISIX Ingress Controller: https://github.com/apache/apisix-ingress-controller
#
# Release 2 writes Accepted, and release 1 ResourcesAvailable. A Service or Secret may be created a moment later.
group: apisix.apache.org
kinds: [ApisixRoute, ApisixConsumer, ApisixGlobalRule, ApisixPluginConfig, ApisixTls]
source:
  repository: github.com/apache/apisix-ingress-controller
  commit: d510f6656c5d
  function: internal/controller/utils.go SetApisixCRDConditionAccepted
workloads: none
states:
  - state: failing
    when: condition('Accepted').status == 'False' || condition('ResourcesAvailable').status == 'False'
    longWindow: true
  - state: ready
    when: condition('Accepted').status == 'True' || condition('ResourcesAvailable').status == 'True'
