apiVersion: flink.apache.org/v1beta1
kind: FlinkSessionJob
metadata:
  name: example
  namespace: default
  generation: 1
status:
  lifecycleState: CREATED
