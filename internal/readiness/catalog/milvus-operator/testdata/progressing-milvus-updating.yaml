apiVersion: milvus.io/v1beta1
kind: Milvus
metadata:
  name: example
  namespace: default
  generation: 1
status:
  status: Healthy
  conditions:
    - type: MilvusReady
      status: 'True'
    - type: MilvusUpdated
      status: 'False'
      reason: Updating
      message: the proxy is updating
