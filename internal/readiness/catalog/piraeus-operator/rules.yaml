# Piraeus Operator: https://github.com/piraeusdatastore/piraeus-operator
#
# A cluster is ready when its objects are applied, and its controller answers and is configured. Available and
# Configured report errors while the controller starts.
group: piraeus.io
kinds: [LinstorCluster]
source:
  repository: github.com/piraeusdatastore/piraeus-operator
  commit: 0ef32285b13b
  function: internal/controller/linstorcluster_controller.go Reconcile
workloads: owned
states:
  - state: failing
    when: condition('Applied').status == 'False'
    longWindow: true
  - state: ready
    when: >-
      condition('Applied').status == 'True' &&
      condition('Available').status == 'True' &&
      condition('Configured').status == 'True'
