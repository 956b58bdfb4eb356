# AWS Load Balancer Controller: https://github.com/kubernetes-sigs/aws-load-balancer-controller
#
# The controller records the generation once it has registered the targets. It reports errors only in events.
group: elbv2.k8s.aws
kinds: [TargetGroupBinding]
source:
  repository: github.com/kubernetes-sigs/aws-load-balancer-controller
  commit: 225f44568848
  function: controllers/elbv2/targetgroupbinding_controller.go updateTargetGroupBindingStatus
workloads: none
states:
  - state: ready
    when: status.observedGeneration >= metadata.generation
    message: "'its controller has reconciled this generation'"
  - state: progressing
    message: "'its controller has not reconciled it yet'"
---
# These are configuration, and get no status.
group: elbv2.k8s.aws
kinds: [IngressClassParams, ALBTargetControlConfig]
source:
  repository: github.com/kubernetes-sigs/aws-load-balancer-controller
  commit: 225f44568848
  function: apis/elbv2/v1beta1
workloads: none
states:
  - state: ready
---
# The CRDs declare a status, which the controller does not write.
group: gateway.k8s.aws
kinds: [LoadBalancerConfiguration, TargetGroupConfiguration]
source:
  repository: github.com/kubernetes-sigs/aws-load-balancer-controller
  commit: 225f44568848
  function: controllers/gateway
workloads: none
states:
  - state: ready
---
group: gateway.k8s.aws
kinds: [ListenerRuleConfiguration]
source:
  repository: github.com/kubernetes-sigs/aws-load-balancer-controller
  commit: 225f44568848
  function: controllers/gateway/listenerrule_configuration_controller.go updateStatus
workloads: none
states:
  # The Secret that it names may be created a moment later.
  - state: failing
    when: status.accepted == false
    message: status.message
    longWindow: true
  - state: ready
    when: status.accepted == true
