apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Created
      status: 'True'
    - type: Running
      status: 'False'
    - type: Succeeded
      status: 'True'
