apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata:
  name: example
  namespace: default
  generation: 1
