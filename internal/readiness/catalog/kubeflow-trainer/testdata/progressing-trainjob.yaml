apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Suspended
      status: 'False'
      reason: Resumed
