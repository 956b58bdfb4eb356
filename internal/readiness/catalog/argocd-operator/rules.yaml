# Argo CD Operator: https://github.com/argoproj-labs/argocd-operator
#
# An ArgoCD is Available when its main components have all their pods ready. It records no generation.
group: argoproj.io
kinds: [ArgoCD]
source:
  repository: github.com/argoproj-labs/argocd-operator
  commit: cf5d1c0236bf
  function: controllers/argocd/argocd_controller.go Reconcile; controllers/argocd/status.go reconcileStatusPhase
workloads: owned
states:
  # Any error of one pass is reported.
  - state: failing
    when: status.phase == 'Failed' || condition('Reconciled').status == 'False'
    message: condition('Reconciled').message
    longWindow: true
  - state: ready
    when: status.phase == 'Available'
