apiVersion: kubevirt.io/v1
kind: KubeVirt
metadata:
  name: example
  namespace: default
  generation: 1
status:
  observedGeneration: 1
  conditions:
    - type: Available
      status: 'True'
    - type: Progressing
      status: 'False'
