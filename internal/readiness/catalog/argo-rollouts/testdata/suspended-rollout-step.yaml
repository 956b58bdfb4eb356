apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  strategy:
    canary:
      steps:
        - pause: {}
status:
  phase: Paused
  message: CanaryPauseStep
  currentStepIndex: 0
  pauseConditions:
    - reason: CanaryPauseStep
