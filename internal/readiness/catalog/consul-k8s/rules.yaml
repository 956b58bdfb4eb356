# Consul on Kubernetes: https://github.com/hashicorp/consul-k8s
#
# Synced says that Consul has the entry. Consul refuses some entries until another, such as the ServiceDefaults
# that sets a protocol, has been written. An update that it refuses leaves Synced Unknown, with a reason.
group: consul.hashicorp.com
kinds:
  - ServiceDefaults
  - ServiceIntentions
  - ServiceResolver
  - ServiceRouter
  - ServiceSplitter
  - ProxyDefaults
  - Mesh
  - ExportedServices
  - IngressGateway
  - TerminatingGateway
  - JWTProvider
  - SamenessGroup
  - ControlPlaneRequestLimit
source:
  repository: github.com/hashicorp/consul-k8s
  commit: a507b1d1e306
  function: control-plane/controllers/configentries/configentry_controller.go ReconcileEntry
workloads: none
states:
  - state: failing
    when: condition('Synced').status != 'True' && condition('Synced').reason != ''
    longWindow: true
  - state: ready
    when: condition('Synced').status == 'True'
