# Amazon VPC CNI: https://github.com/aws/amazon-vpc-cni-k8s
#
# An ENIConfig is read when a node starts. Its schema allows any field, but it gets no status.
group: crd.k8s.amazonaws.com
kinds: [ENIConfig]
source:
  repository: github.com/aws/amazon-vpc-cni-k8s
  commit: b52188387f2e
  function: pkg/apis/crd/v1alpha1/eniconfig_types.go ENIConfigStatus (empty)
workloads: none
states:
  - state: ready
