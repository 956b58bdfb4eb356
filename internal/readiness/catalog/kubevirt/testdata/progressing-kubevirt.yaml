apiVersion: kubevirt.io/v1
kind: KubeVirt
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Available
      status: 'True'
    - type: Progressing
      status: 'True'
    - type: Degraded
      status: 'True'
