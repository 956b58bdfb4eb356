apiVersion: k8s.mariadb.com/v1alpha1
kind: PhysicalBackup
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Complete
      status: 'False'
      reason: SnapshotFailed
