apiVersion: maps.k8s.elastic.co/v1alpha1
kind: ElasticMapsServer
metadata:
  name: example
  namespace: default
  generation: 1
status:
  health: green
  associationStatus: Pending
