apiVersion: datadoghq.com/v1alpha1
kind: WatermarkPodAutoscaler
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: AbleToScale
      status: 'False'
      reason: FailedProcessWPA
