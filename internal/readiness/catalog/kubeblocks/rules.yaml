# KubeBlocks: https://github.com/apecloud/kubeblocks
#
# A Cluster is ready when all its components run. Its observedGeneration is that of its slowest component.
group: apps.kubeblocks.io
kinds: [Cluster]
source:
  repository: github.com/apecloud/kubeblocks
  commit: 13138f463941
  function: controllers/apps/cluster/transformer_cluster_status.go composeClusterPhase
workloads: none
observedGeneration: onSuccess
states:
  # A definition that it names may still be being installed.
  - state: failing
    when: condition('ProvisioningStarted').status == 'False' || condition('ApplyResources').status == 'False'
    longWindow: true
  - state: failing
    when: status.phase in ['Failed', 'Abnormal']
    longWindow: true
  - state: suspended
    when: status.phase == 'Stopped' && status.observedGeneration == metadata.generation
  - state: ready
    when: status.phase == 'Running'
---
# An OpsRequest runs once. Here Running means that it has not finished.
group: operations.kubeblocks.io
kinds: [OpsRequest]
source:
  repository: github.com/apecloud/kubeblocks
  commit: 13138f463941
  function: apis/operations/v1alpha1 OpsPhase
workloads: none
states:
  - state: ready
    when: status.phase == 'Succeed'
  - state: failed
    when: status.phase in ['Failed', 'Aborted', 'Cancelled']
