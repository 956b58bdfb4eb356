# Hierarchical Namespace Controller: https://github.com/kubernetes-sigs/hierarchical-namespaces
#
# An anchor is ready when its subnamespace exists.
group: hnc.x-k8s.io
kinds: [SubnamespaceAnchor]
source:
  repository: github.com/kubernetes-sigs/hierarchical-namespaces
  commit: edf6ade71028
  function: internal/anchor/reconciler.go Reconcile
workloads: none
states:
  - state: ready
    when: status.status == 'Ok'
  - state: failing
    when: status.status == 'Conflict'
    message: "'a namespace of that name exists, and is not its subnamespace'"
  - state: failing
    when: status.status == 'Forbidden'
