apiVersion: kubevirt.io/v1
kind: KubeVirt
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Synchronized
      status: 'False'
      reason: DeploymentFailed
