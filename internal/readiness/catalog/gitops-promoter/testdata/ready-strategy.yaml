apiVersion: promoter.argoproj.io/v1alpha1
kind: PromotionStrategy
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'True'
      reason: ReconciliationSuccess
      observedGeneration: 1
  environments:
    - branch: dev
      proposed:
        dry:
          sha: bbb
      active:
        dry:
          sha: bbb
        commitStatuses:
          - key: smoke
            phase: success
    - branch: prod
      proposed:
        dry:
          sha: aaa
        note:
          drySha: bbb
      active:
        dry:
          sha: aaa
