apiVersion: core.strimzi.io/v1beta2
kind: StrimziPodSet
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: 1
  conditions:
    - type: Error
      status: 'true'
      reason: KubernetesClientException
      message: exceeded quota
