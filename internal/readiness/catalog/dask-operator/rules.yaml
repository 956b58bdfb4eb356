# Dask Kubernetes Operator: https://github.com/dask/dask-kubernetes
#
# A DaskCluster says Running once its scheduler's Service exists, so its pods decide.
group: kubernetes.dask.org
kinds: [DaskCluster]
source:
  repository: github.com/dask/dask-kubernetes
  commit: 1daa175f3355
  function: dask_kubernetes/operator/controller/controller.py daskcluster_create, handle_scheduler_service_status
workloads:
  selector: "'dask.org/cluster-name=' + metadata.name + ',dask.org/component in (scheduler,worker)'"
  # The scheduler. An autoscaler may take every worker away.
  replicas: "1"
states:
  - state: ready
    when: status.phase == 'Running'
  - state: failing
    when: status.phase == 'Error'
---
# A DaskJob runs once.
group: kubernetes.dask.org
kinds: [DaskJob]
source:
  repository: github.com/dask/dask-kubernetes
  commit: 1daa175f3355
  function: dask_kubernetes/operator/controller/controller.py (the handlers that set jobStatus)
workloads: none
states:
  - state: ready
    when: status.jobStatus == 'Successful'
  - state: failed
    when: status.jobStatus == 'Failed'
