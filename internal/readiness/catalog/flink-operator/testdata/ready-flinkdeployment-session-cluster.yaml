apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  image: flink
status:
  lifecycleState: STABLE
  jobManagerDeploymentStatus: READY
