# AWS Controllers for Kubernetes: https://github.com/aws-controllers-k8s/runtime
#
# ACK.ResourceSynced is True once the resource matches its spec and can be used. The rest of the status is in
# AWS's own words, in which "stopped" or "failed" may be about an optional feature.
group: "*.services.k8s.aws"
source:
  repository: github.com/aws-controllers-k8s/runtime
  commit: 95428e7b79a3
  function: pkg/runtime/reconciler.go ensureConditions; pkg/condition/condition.go WithReferencesResolvedCondition
workloads: none
states:
  - state: failing
    when: condition('ACK.Terminal').status == 'True'
  - state: failing
    when: condition('ACK.ReferencesResolved').status == 'False'
  # The error is in the reason. A resource that it refers to may be created a moment later.
  - state: failing
    when: condition('ACK.ReferencesResolved').status == 'Unknown' && condition('ACK.ReferencesResolved').reason.contains('not found')
    longWindow: true
  - state: progressing
    when: condition('ACK.ReferencesResolved').status == 'Unknown'
  # Recoverable also reports throttling, and a resource that is busy with an earlier change.
  - state: failing
    when: condition('ACK.Recoverable').status == 'True'
    longWindow: true
  - state: ready
    when: condition('ACK.ResourceSynced').status == 'True'
---
# A selector is configuration, and gets no status.
group: services.k8s.aws
kinds: [IAMRoleSelector]
source:
  repository: github.com/aws-controllers-k8s/runtime
  commit: 95428e7b79a3
  function: apis/core/v1alpha1
workloads: none
states:
  - state: ready
