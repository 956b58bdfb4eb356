apiVersion: helm.cattle.io/v1
kind: HelmChart
metadata:
  name: example
  namespace: default
  generation: 1
status:
  jobName: helm-install-example
  conditions:
    - type: JobCreated
      status: 'True'
    - type: Failed
      status: 'False'
