apiVersion: numaflow.numaproj.io/v1alpha1
kind: MonoVertex
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Running
  conditions:
    - type: Deployed
      status: 'True'
    - type: DaemonHealthy
      status: 'False'
      reason: Progressing
      message: its daemon is starting
