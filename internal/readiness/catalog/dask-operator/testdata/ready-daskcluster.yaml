apiVersion: kubernetes.dask.org/v1
kind: DaskCluster
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Running
