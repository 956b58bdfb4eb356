apiVersion: promoter.argoproj.io/v1alpha1
kind: PromotionStrategy
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: Unknown
      reason: ChangeTransferPolicyNotReady
      observedGeneration: 1
  environments:
    - branch: dev
      proposed:
        dry:
          sha: aaa
      active:
        dry:
          sha: aaa
