# Watermark Pod Autoscaler: https://github.com/DataDog/watermarkpodautoscaler
#
# An autoscaler is ready when it can work out a size. AbleToScale is False during each cooldown too.
group: datadoghq.com
kinds: [WatermarkPodAutoscaler]
source:
  repository: github.com/DataDog/watermarkpodautoscaler
  commit: 70e84259873f
  function: controllers/datadoghq/watermarkpodautoscaler_controller.go reconcileWPA
workloads: none
states:
  - state: failing
    when: condition('AbleToScale').reason == 'FailedSpecCheck'
  # Its target may be applied a moment later.
  - state: failing
    when: condition('AbleToScale').status == 'False' && condition('AbleToScale').reason.startsWith('Failed')
    longWindow: true
  # Scaling is disabled while the target has no replicas. A new metric can take minutes to have values.
  - state: ready
    when: condition('ScalingActive').status == 'True' || condition('ScalingActive').reason == 'ScalingDisabled'
