apiVersion: kubernetes.dask.org/v1
kind: DaskJob
metadata:
  name: example
  namespace: default
  generation: 1
status:
  jobStatus: Failed
