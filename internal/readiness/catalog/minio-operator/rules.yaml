# MinIO Operator: https://github.com/minio/operator
#
# A Tenant's state is a sentence, or the text of an error. It is ready when it is initialized and green, and is red
# until its pods are up.
group: minio.min.io
kinds: [Tenant]
source:
  repository: github.com/minio/operator
  commit: 0ee2c254677e
  function: >-
    pkg/controller/main-controller.go syncHandler; pkg/controller/monitoring.go updateHealthStatusForTenant
workloads: owned
states:
  - state: ready
    when: status.currentState == 'Initialized' && status.healthStatus == 'green'
  - state: failing
    when: >-
      status.currentState in [
      'Statefulset not controlled by operator',
      'Another MinIO Tenant already exists in the namespace',
      'Pool Decommissioning Not Allowed'
      ] || status.currentState.contains('modify server count')
  # The Secret with its credentials may not have been synced yet.
  - state: failing
    when: status.currentState == 'Tenant credentials are not set properly'
    longWindow: true
