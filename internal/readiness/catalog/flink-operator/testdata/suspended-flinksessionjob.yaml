apiVersion: flink.apache.org/v1beta1
kind: FlinkSessionJob
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  job:
    state: suspended
status:
  lifecycleState: SUSPENDED
