apiVersion: flink.apache.org/v1beta1
kind: FlinkSessionJob
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  job: {}
status:
  reconciliationStatus:
    state: DEPLOYED
  jobStatus:
    state: RUNNING
