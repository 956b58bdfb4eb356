apiVersion: shipwright.io/v1beta1
kind: Build
metadata:
  name: example
  namespace: default
  generation: 1
status:
  registered: 'False'
  reason: UndefinedParameter
  message: a parameter is not defined
