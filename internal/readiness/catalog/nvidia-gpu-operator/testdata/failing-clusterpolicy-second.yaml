apiVersion: nvidia.com/v1
kind: ClusterPolicy
metadata:
  name: example
  generation: 1
status:
  state: ignored
