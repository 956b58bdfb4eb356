apiVersion: awx.ansible.com/v1beta1
kind: AWX
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Running
      status: 'True'
      reason: Running
    - type: Failure
      status: 'True'
      reason: Failed
      message: a task failed
