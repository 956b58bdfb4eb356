apiVersion: awx.ansible.com/v1beta1
kind: AWXBackup
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Failure
      status: 'True'
      reason: Failed
