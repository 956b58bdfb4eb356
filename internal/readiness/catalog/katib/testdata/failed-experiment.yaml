apiVersion: kubeflow.org/v1beta1
kind: Experiment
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
    - type: Failed
      status: 'True'
      reason: ExperimentFailed
