apiVersion: operator.knative.dev/v1beta1
kind: KnativeServing
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
      reason: NotReady
