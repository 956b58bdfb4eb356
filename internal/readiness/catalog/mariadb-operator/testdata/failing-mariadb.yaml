apiVersion: k8s.mariadb.com/v1alpha1
kind: MariaDB
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
      reason: InitError
      message: the backup was not found
