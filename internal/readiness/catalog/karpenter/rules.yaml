# Karpenter: https://github.com/kubernetes-sigs/karpenter
#
# Ready sums up the conditions that matter. A NodePool is not Ready while its NodeClass is being resolved.
group: karpenter.sh
kinds: [NodePool]
source:
  repository: github.com/kubernetes-sigs/karpenter
  commit: 2266468104f3
  function: pkg/controllers/nodepool/readiness/controller.go setReadyCondition
workloads: none
states:
  - state: failing
    when: condition('ValidationSucceeded').status == 'False'
  - state: progressing
    when: condition('NodeClassReady').reason == 'NodeClassReadinessUnknown'
  # Its NodeClass may be created a moment later.
  - state: failing
    when: condition('NodeClassReady').status == 'False' || condition('Ready').status == 'False'
    longWindow: true
  - state: ready
    when: condition('Ready').status == 'True'
  # Releases that serve only v1beta1 give a NodePool no conditions.
  - state: ready
    when: apiVersion.endsWith('/v1beta1') && !object.?status.?conditions.hasValue()
---
# A launch that fails leaves Launched Unknown, with the cloud's error, and is retried. A drifted node still works.
group: karpenter.sh
kinds: [NodeClaim]
source:
  repository: github.com/kubernetes-sigs/karpenter
  commit: 2266468104f3
  function: pkg/controllers/nodeclaim/lifecycle/launch.go launchNodeClaim
workloads: none
states:
  - state: failing
    when: condition('Launched').status != 'True' && !(condition('Launched').reason in ['', 'AwaitingReconciliation'])
    longWindow: true
  - state: failing
    when: apiVersion.endsWith('/v1') && (condition('Registered').status == 'False' || condition('Ready').status == 'False')
  - state: ready
    when: condition('Ready').status == 'True'
---
group: karpenter.sh
kinds: [NodeOverlay]
source:
  repository: github.com/kubernetes-sigs/karpenter
  commit: 2266468104f3
  function: pkg/controllers/nodeoverlay/controller.go
workloads: none
states:
  - state: failing
    when: condition('ValidationSucceeded').status == 'False'
  - state: ready
    when: condition('Ready').status == 'True'
---
# New tags and IAM roles take a while to show in AWS. Ready only names the conditions that hold the cause.
group: karpenter.k8s.aws
kinds: [EC2NodeClass]
source:
  repository: github.com/aws/karpenter-provider-aws
  commit: 1d927085dd81
  function: pkg/controllers/nodeclass/controller.go Reconcile
workloads: none
states:
  - state: failing
    when: condition('Ready').status == 'False'
    message: >-
      status.conditions.filter(c, c.type != 'Ready' && c.status == 'False').map(c, c.type + ': ' + c.message).join('; ')
    longWindow: true
  - state: ready
    when: condition('Ready').status == 'True'
  # Before 0.37 there are no conditions, only what the selectors have found.
  - state: ready
    when: >-
      apiVersion.endsWith('/v1beta1') && !has(status.conditions) &&
      size(status.subnets) > 0 && size(status.securityGroups) > 0 && size(status.amis) > 0
    message: "'its subnets, security groups and images have been found'"
