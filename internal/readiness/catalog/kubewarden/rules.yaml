# Kubewarden: https://github.com/kubewarden/kubewarden-controller
#
# A policy stays active after an edit, while the policy server rolls. PolicyUniquelyReachable tells that every pod
# serves the latest configuration. It records no generation.
group: policies.kubewarden.io
kinds: [AdmissionPolicy, ClusterAdmissionPolicy, AdmissionPolicyGroup, ClusterAdmissionPolicyGroup]
source:
  repository: github.com/kubewarden/kubewarden-controller
  commit: 3460bb719b38
  function: internal/controller/policy_subreconciler.go reconcilePolicy
workloads: none
states:
  - state: ready
    when: status.policyStatus == 'active' && condition('PolicyUniquelyReachable').status == 'True'
  - state: failing
    when: status.policyStatus == 'unscheduled'
    message: "'it names no policy server'"
  - state: progressing
    when: status.policyStatus == 'scheduled'
    message: "'it waits for its policy server to exist'"
---
# A PolicyServer's conditions only mean that its objects are written, so its Deployment decides.
group: policies.kubewarden.io
kinds: [PolicyServer]
source:
  repository: github.com/kubewarden/kubewarden-controller
  commit: 3460bb719b38
  function: internal/controller/policyserver_controller.go Reconcile
workloads: owned
states:
  - state: failing
    when: status.conditions.exists(c, c.type.endsWith('Reconciled') && c.status == 'False')
    message: status.conditions.filter(c, c.type.endsWith('Reconciled') && c.status == 'False')[0].message
    longWindow: true
  - state: ready
    when: condition('DeploymentReconciled').status == 'True' && condition('ServiceReconciled').status == 'True'
