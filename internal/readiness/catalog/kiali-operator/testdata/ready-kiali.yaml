apiVersion: kiali.io/v1alpha1
kind: Kiali
metadata:
  name: example
  namespace: default
  generation: 1
status:
  deployment:
    namespace: istio-system
    instanceName: kiali
  conditions:
    - type: Running
      status: 'True'
      reason: Successful
    - type: Successful
      status: 'True'
      reason: Successful
    - type: Failure
      status: 'False'
