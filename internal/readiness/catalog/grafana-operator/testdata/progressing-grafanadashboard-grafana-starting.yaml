apiVersion: grafana.integreatly.org/v1beta1
kind: GrafanaDashboard
metadata:
  name: example
  namespace: default
  generation: 1
status:
  NoMatchingInstances: true
  conditions:
    - type: NoMatchingInstance
      status: 'True'
      reason: EmptyAPIReply
      observedGeneration: 1
