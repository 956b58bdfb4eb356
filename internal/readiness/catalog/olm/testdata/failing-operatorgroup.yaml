apiVersion: operators.coreos.com/v1
kind: OperatorGroup
metadata:
  name: example
  namespace: default
  generation: 1
status:
  namespaces:
    - shop
  conditions:
    - type: MultipleOperatorGroup
      status: 'True'
      message: there are two groups
