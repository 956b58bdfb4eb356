apiVersion: enterprisesearch.k8s.elastic.co/v1
kind: EnterpriseSearch
metadata:
  name: example
  namespace: default
  generation: 1
status:
  health: green
  conditions:
    - type: OrchestrationPaused
      status: 'True'
