apiVersion: k8s.mariadb.com/v1alpha1
kind: Database
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
      reason: Failed
      message: access is denied
