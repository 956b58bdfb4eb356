# Kamaji: https://github.com/clastix/kamaji
#
# A control plane is ready when its Deployment has rolled to the version that the spec names. It has no state for an
# error.
group: kamaji.clastix.io
kinds: [TenantControlPlane]
source:
  repository: github.com/clastix/kamaji
  commit: ddbabd87ed0e
  function: internal/resources/k8s_deployment_resource.go computeStatus
workloads: owned
states:
  - state: suspended
    when: status.kubernetesResources.version.status == 'Sleeping'
  - state: ready
    when: >-
      status.kubernetesResources.version.status == 'Ready' &&
      status.kubernetesResources.version.version == spec.kubernetes.version
  # This state hides a rollout, so the Deployment decides.
  - state: ready
    when: status.kubernetesResources.version.status == 'WriteLimited'
