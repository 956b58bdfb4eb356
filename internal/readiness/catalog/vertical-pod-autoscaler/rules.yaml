# Vertical Pod Autoscaler: https://github.com/kubernetes/autoscaler
#
# The recommender looks once a minute. ConfigUnsupported is also what it says before the target exists.
group: autoscaling.k8s.io
kinds: [VerticalPodAutoscaler]
source:
  repository: github.com/kubernetes/autoscaler
  commit: 55c37cd5eb55
  function: vertical-pod-autoscaler/pkg/recommender/model/vpa.go UpdateConditions, AsStatus
workloads: none
states:
  - state: failing
    when: condition('ConfigUnsupported').status == 'True'
    longWindow: true
  - state: ready
    when: condition('RecommendationProvided').status == 'True'
