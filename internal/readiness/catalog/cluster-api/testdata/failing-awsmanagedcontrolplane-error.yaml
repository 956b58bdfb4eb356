apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: AWSManagedControlPlane
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: EKSAddonsConfigured
      status: 'False'
      severity: Error
      message: no such add-on
