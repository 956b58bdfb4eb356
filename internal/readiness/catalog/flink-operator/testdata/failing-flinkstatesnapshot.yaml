apiVersion: flink.apache.org/v1beta1
kind: FlinkStateSnapshot
metadata:
  name: example
  namespace: default
  generation: 1
status:
  state: FAILED
  error: the checkpoint timed out
