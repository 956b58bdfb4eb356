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
        - setWeight: 20
        - pause:
            duration: 1m
status:
  phase: Paused
  currentStepIndex: 1
  pauseConditions:
    - reason: CanaryPauseStep
