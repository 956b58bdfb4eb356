apiVersion: kube-green.com/v1alpha1
kind: SleepInfo
metadata:
  name: example
  namespace: default
  generation: 1
