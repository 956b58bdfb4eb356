apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
metadata:
  name: example
  namespace: default
  generation: 1
status:
  lifecycleState: ROLLED_BACK
  reconciliationStatus:
    state: ROLLED_BACK
  jobManagerDeploymentStatus: READY
  jobStatus:
    state: RUNNING
