apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  job:
    state: suspended
status:
  reconciliationStatus:
    state: DEPLOYED
  jobStatus:
    state: FINISHED
