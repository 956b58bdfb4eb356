apiVersion: kamaji.clastix.io/v1alpha1
kind: TenantControlPlane
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  kubernetes:
    version: v1.34.0
status:
  kubernetesResources:
    version:
      status: Ready
      version: v1.33.0
