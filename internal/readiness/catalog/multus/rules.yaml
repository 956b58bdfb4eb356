# Multus: https://github.com/k8snetworkplumbingwg/multus-cni
#
# A definition has no status. Multus reads it when a pod names it.
group: k8s.cni.cncf.io
kinds: [NetworkAttachmentDefinition]
source:
  repository: github.com/k8snetworkplumbingwg/network-attachment-definition-client
  commit: 46fcc4112dcb
  function: pkg/apis/k8s.cni.cncf.io/v1/types.go NetworkAttachmentDefinition
workloads: none
states:
  - state: ready
