apiVersion: kamaji.clastix.io/v1alpha1
kind: TenantControlPlane
metadata:
  name: example
  namespace: default
  generation: 1
status:
  kubernetesResources:
    version:
      status: WriteLimited
