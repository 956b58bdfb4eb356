apiVersion: flink.apache.org/v1beta1
kind: FlinkSessionJob
metadata:
  name: example
  namespace: default
  generation: 1
status:
  lifecycleState: FAILED
  jobStatus:
    state: FAILED
  error: the main class was not found
