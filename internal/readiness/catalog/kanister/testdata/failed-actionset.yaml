apiVersion: cr.kanister.io/v1alpha1
kind: ActionSet
metadata:
  name: example
  namespace: default
  generation: 1
status:
  state: failed
  error:
    message: the blueprint was not found
