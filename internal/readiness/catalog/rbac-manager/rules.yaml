# RBAC Manager: https://github.com/FairwindsOps/rbac-manager
#
# An RBACDefinition gets no status.
group: rbacmanager.reactiveops.io
kinds: [RBACDefinition]
source:
  repository: github.com/FairwindsOps/rbac-manager
  commit: 14c1018f2b8e
  function: pkg/apis/rbacmanager/v1beta1/rbacdefinition_types.go RBACDefinitionStatus (empty)
workloads: none
states:
  - state: ready
