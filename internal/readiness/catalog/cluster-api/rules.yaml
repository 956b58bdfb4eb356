# Cluster API: https://github.com/kubernetes-sigs/cluster-api
#
# In v1beta1, a False condition is a failure only if its severity is Error. In v1beta2, conditions do not tell a
# failure from a wait: a Cluster says ProbeFailed until it has a control plane, and a node is unhealthy until a
# CNI has been installed. Phase Provisioned means only that the infrastructure is there.
group: cluster.x-k8s.io
kinds: [Cluster]
source:
  repository: github.com/kubernetes-sigs/cluster-api
  commit: ae7ff047db49
  function: core/reconcilers/cluster/cluster_controller_status.go setPhase, setAvailableCondition
workloads: none
states:
  - state: suspended
    when: spec.paused == true || condition('Paused').status == 'True'
  - state: failing
    when: status.failureMessage != ''
    message: status.failureMessage
  - state: failing
    when: status.phase == 'Failed'
  - state: failing
    when: condition('Ready').status == 'False' && condition('Ready').severity == 'Error'
    longWindow: true
  - state: failing
    when: condition('TopologyReconciled').reason in ['ReconcileFailed', 'TopologyReconcileFailed']
    longWindow: true
  # An upgrade that the user has deferred is not waited for.
  - state: progressing
    when: condition('TopologyReconciled').status == 'False' && !condition('TopologyReconciled').reason.endsWith('Deferred')
  - state: progressing
    when: >-
      condition('RollingOut').status == 'True' || condition('ScalingUp').status == 'True' ||
      condition(status.v1beta2.conditions, 'RollingOut').status == 'True'
  - state: ready
    when: status.phase == 'Provisioned' && (condition('Available').status == 'True' || condition('Ready').status == 'True')
---
# A Provisioned machine has not yet joined as a node. In v1beta1, Ready leaves the node's health out.
group: cluster.x-k8s.io
kinds: [Machine]
source:
  repository: github.com/kubernetes-sigs/cluster-api
  commit: ae7ff047db49
  function: core/reconcilers/machine/machine_controller_status.go setMachinePhaseAndLastUpdated
workloads: none
states:
  - state: suspended
    when: spec.paused == true || condition('Paused').status == 'True'
  - state: failing
    when: status.failureMessage != ''
    message: status.failureMessage
  - state: failing
    when: status.phase == 'Failed'
  - state: failing
    when: condition('Ready').status == 'False' && condition('Ready').severity == 'Error'
    longWindow: true
  - state: ready
    when: >-
      status.phase == 'Running' && condition('Ready').status == 'True' &&
      condition('NodeHealthy').?status.orValue('True') == 'True'
---
# Phase Running means only that there are enough machines. v1beta2 renames updatedReplicas to upToDateReplicas.
group: cluster.x-k8s.io
kinds: [MachineDeployment, MachineSet]
source:
  repository: github.com/kubernetes-sigs/cluster-api
  commit: ae7ff047db49
  function: core/reconcilers/machinedeployment/machinedeployment_status.go setReplicas, setPhase
workloads: none
states:
  - state: suspended
    when: spec.paused == true || condition('Paused').status == 'True'
  - state: failing
    when: status.failureMessage != ''
    message: status.failureMessage
  - state: failing
    when: status.phase == 'Failed'
  - state: failing
    when: condition('Ready').status == 'False' && condition('Ready').severity == 'Error'
    longWindow: true
  - state: progressing
    when: condition('RollingOut').status == 'True'
  - state: ready
    when: >-
      has(status.observedGeneration) && cel.bind(want, spec.?replicas.orValue(status.?replicas.orValue(0)),
      status.?replicas.orValue(0) == want && status.?availableReplicas.orValue(0) == want &&
      (kind == 'MachineSet' || status.?upToDateReplicas.orValue(status.?updatedReplicas.orValue(0)) == want))
    message: "'every machine is up to date and available'"
  - state: progressing
    message: >-
      string(status.?availableReplicas.orValue(0)) + ' of ' + string(spec.replicas) + ' machines are available, and ' +
      string(status.?replicas.orValue(0)) + ' exist'
---
# With an external autoscaler, a pool can be Scaling at any time, so its counts decide.
group: cluster.x-k8s.io
kinds: [MachinePool]
source:
  repository: github.com/kubernetes-sigs/cluster-api
  commit: ae7ff047db49
  function: core/reconcilers/machinepool/machinepool_controller_status.go
workloads: none
states:
  - state: suspended
    when: spec.paused == true || condition('Paused').status == 'True'
  - state: failing
    when: status.failureMessage != ''
    message: status.failureMessage
  - state: failing
    when: status.phase == 'Failed'
  - state: failing
    when: condition('Ready').status == 'False' && condition('Ready').severity == 'Error'
    longWindow: true
  - state: ready
    when: >-
      status.phase in ['Running', 'Scaling'] && condition('Ready').?status.orValue('True') == 'True' &&
      status.?readyReplicas.orValue(0) >= status.?replicas.orValue(0) &&
      status.?readyReplicas.orValue(0) >= object.?spec.?replicas.orValue(0)
---
group: controlplane.cluster.x-k8s.io
kinds: [KubeadmControlPlane]
source:
  repository: github.com/kubernetes-sigs/cluster-api
  commit: ae7ff047db49
  function: controlplane/kubeadm/reconcilers/kubeadmcontrolplane/status.go setReplicas, setAvailableCondition
workloads: none
states:
  - state: suspended
    when: spec.paused == true || condition('Paused').status == 'True'
  - state: failing
    when: status.failureMessage != ''
    message: status.failureMessage
  - state: failing
    when: condition('Ready').status == 'False' && condition('Ready').severity == 'Error'
    longWindow: true
  - state: ready
    when: >-
      condition('Available').status == 'True' && cel.bind(want, spec.?replicas.orValue(1),
      status.replicas == want && status.readyReplicas == want &&
      status.?upToDateReplicas.orValue(status.?updatedReplicas.orValue(0)) == want)
    message: "'every machine is up to date and ready'"
  - state: progressing
    when: condition('Available').status == 'True'
    message: >-
      string(status.?readyReplicas.orValue(0)) + ' machines are ready and ' +
      string(status.?upToDateReplicas.orValue(status.?updatedReplicas.orValue(0))) + ' up to date, of ' +
      string(status.?replicas.orValue(0)) + ' that exist and ' + string(spec.?replicas.orValue(1)) + ' wanted'
---
# RemediationAllowed is True while machines are unhealthy. The health check replaces those, so that is no failure.
group: cluster.x-k8s.io
kinds: [MachineHealthCheck]
source:
  repository: github.com/kubernetes-sigs/cluster-api
  commit: ae7ff047db49
  function: core/reconcilers/machinehealthcheck/machinehealthcheck_controller.go reconcile
workloads: none
states:
  - state: failing
    when: condition('RemediationAllowed').status == 'False'
    longWindow: true
  - state: progressing
    when: status.?currentHealthy.orValue(0) < status.expectedMachines
    message: >-
      string(status.?currentHealthy.orValue(0)) + ' of ' + string(status.expectedMachines) + ' machines are healthy'
  - state: ready
    when: condition('RemediationAllowed').status == 'True'
---
# A runtime extension that defines its variables may still be starting.
group: cluster.x-k8s.io
kinds: [ClusterClass]
source:
  repository: github.com/kubernetes-sigs/cluster-api
  commit: ae7ff047db49
  function: core/reconcilers/clusterclass/clusterclass_controller_status.go updateStatus
workloads: none
states:
  - state: failing
    when: condition('VariablesReady').status == 'False' || condition('VariablesReconciled').status == 'False'
    longWindow: true
  - state: ready
    when: condition('VariablesReady').status == 'True' || condition('VariablesReconciled').status == 'True'
---
group: cluster.x-k8s.io
kinds: [MachineDrainRule]
source:
  repository: github.com/kubernetes-sigs/cluster-api
  commit: ae7ff047db49
  function: api/core/v1beta2/machinedrainrules_types.go MachineDrainRule
workloads: none
states:
  - state: ready
---
# Templates, identities and records get no status that says more.
group: "*.cluster.x-k8s.io"
kinds: ["*Template", "*Identity", ClusterResourceSetBinding, IPAddress]
source:
  repository: github.com/kubernetes-sigs/cluster-api
  commit: ae7ff047db49
  function: api/bootstrap/kubeadm/v1beta2/kubeadmconfigtemplate_types.go KubeadmConfigTemplate
workloads: none
observedGeneration: ignored
states:
  - state: ready
---
# A set gets no condition until a Cluster matches, and cannot be applied until that has a control plane.
group: addons.cluster.x-k8s.io
kinds: [ClusterResourceSet]
source:
  repository: github.com/kubernetes-sigs/cluster-api
  commit: ae7ff047db49
  function: core/reconcilers/clusterresourceset/clusterresourceset_controller.go Reconcile, ApplyClusterResourceSet
workloads: none
states:
  - state: progressing
    when: condition('ResourcesApplied').status == 'False' && condition('ResourcesApplied').reason in ['RemoteClusterClientFailed', 'InternalError']
  - state: failing
    when: condition('ResourcesApplied').status == 'False'
    longWindow: true
  - state: ready
    when: >-
      condition('ResourcesApplied').status == 'True' ||
      has(status.observedGeneration) && !status.?conditions.orValue([]).exists(c, c.type == 'ResourcesApplied')
    message: "'it has been applied to every Cluster that it matches'"
---
# An EKS control plane stays ready while it is updated.
group: controlplane.cluster.x-k8s.io
kinds: [AWSManagedControlPlane]
source:
  repository: github.com/kubernetes-sigs/cluster-api-provider-aws
  commit: 2cf09d78547d
  function: pkg/cloud/services/eks/cluster.go setStatus
workloads: none
states:
  - state: failing
    when: status.failureMessage != ''
    message: status.failureMessage
  - state: failing
    when: status.conditions.exists(c, c.status == 'False' && c.severity == 'Error')
    message: >-
      status.conditions.filter(c, c.?severity.orValue('') == 'Error').map(c, c.type + ': ' + c.message).join('; ')
    longWindow: true
  - state: progressing
    when: condition('EKSControlPlaneUpdating').status == 'True'
  - state: ready
    when: status.ready == true && condition('Ready').status == 'True'
