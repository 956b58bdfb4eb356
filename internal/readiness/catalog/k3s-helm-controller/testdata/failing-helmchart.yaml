apiVersion: helm.cattle.io/v1
kind: HelmChart
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: JobCreated
      status: 'False'
    - type: Failed
      status: 'True'
      reason: Job create failed
