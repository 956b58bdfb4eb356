apiVersion: kiali.io/v1alpha1
kind: Kiali
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Running
      status: 'False'
      reason: Running
    - type: Failure
      status: 'True'
      reason: Failed
      message: the version is not supported
