apiVersion: kiali.io/v1alpha1
kind: Kiali
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Running
      status: 'True'
      reason: Running
    - type: Successful
      status: 'False'
