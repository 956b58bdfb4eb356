# Kueue: https://github.com/kubernetes-sigs/kueue
#
# A queue is ready when it is Active. Pending workloads are its ordinary work.
group: kueue.x-k8s.io
kinds: [ClusterQueue, LocalQueue, AdmissionCheck, MultiKueueCluster]
source:
  repository: github.com/kubernetes-sigs/kueue
  commit: ff69552e79ad
  function: pkg/controller/core/clusterqueue_controller.go updateCqStatusIfChanged; pkg/controller/core/localqueue_controller.go Reconcile
workloads: none
states:
  - state: suspended
    when: condition('Active').reason == 'Stopped'
  # The flavor, check or queue that it names may be created a moment later.
  - state: failing
    when: condition('Active').status == 'False'
    longWindow: true
  - state: ready
    when: condition('Active').status == 'True'
---
# These are configuration. A Cohort's status holds only its fair share.
group: kueue.x-k8s.io
kinds: [ResourceFlavor, WorkloadPriorityClass, Topology, Cohort, MultiKueueConfig, ProvisioningRequestConfig]
source:
  repository: github.com/kubernetes-sigs/kueue
  commit: ff69552e79ad
  function: pkg/controller/core/resourceflavor_controller.go Reconcile
workloads: none
states:
  - state: ready
