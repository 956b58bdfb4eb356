apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
metadata:
  name: example
  namespace: default
  generation: 1
spec: {}
status:
  reconciliationStatus:
    state: DEPLOYED
  jobManagerDeploymentStatus: READY
