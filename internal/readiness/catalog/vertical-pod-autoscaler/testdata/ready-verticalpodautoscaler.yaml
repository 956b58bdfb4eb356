apiVersion: autoscaling.k8s.io/v1
kind: VerticalPodAutoscaler
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: RecommendationProvided
      status: 'True'
