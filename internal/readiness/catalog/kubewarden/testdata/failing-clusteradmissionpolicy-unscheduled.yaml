apiVersion: policies.kubewarden.io/v1
kind: ClusterAdmissionPolicy
metadata:
  name: example
  generation: 1
status:
  policyStatus: unscheduled
