# Carvel kapp-controller: https://github.com/carvel-dev/kapp-controller
#
# An App has one condition at a time, whose type is its state. kapp waits for what it deploys.
group: kappctrl.k14s.io
kinds: [App]
source:
  repository: github.com/carvel-dev/kapp-controller
  commit: e4b4822224f7
  function: pkg/app/app_reconcile.go Reconcile, setReconcileCompleted
workloads: none
states:
  # A paused App records a new generation, and keeps the condition of the earlier one.
  - state: suspended
    when: spec.paused == true || spec.canceled == true
  - state: ready
    when: condition('ReconcileSucceeded').status == 'True'
  # Its service account, or a Secret with its values, may be applied a moment later.
  - state: failing
    when: condition('ReconcileFailed').status == 'True'
    message: status.usefulErrorMessage
    longWindow: true
---
# A PackageInstall copies its App's state before it passes an edit on to the App, so the App is read too.
group: packaging.carvel.dev
kinds: [PackageInstall]
source:
  repository: github.com/carvel-dev/kapp-controller
  commit: e4b4822224f7
  function: pkg/packageinstall/packageinstall.go reconcile
workloads:
  list: >-
    [{'group': 'kappctrl.k14s.io', 'kind': 'App', 'namespace': metadata.namespace, 'name': metadata.name}]
states:
  - state: suspended
    when: spec.paused == true || spec.canceled == true
  - state: ready
    when: condition('ReconcileSucceeded').status == 'True'
  # Its package is not found until the repository has been fetched.
  - state: failing
    when: condition('ReconcileFailed').status == 'True'
    message: status.usefulErrorMessage
    longWindow: true
---
# A PackageRepository is ready when its packages have been fetched and applied.
group: packaging.carvel.dev
kinds: [PackageRepository]
source:
  repository: github.com/carvel-dev/kapp-controller
  commit: e4b4822224f7
  function: pkg/pkgrepository/app_reconcile.go Reconcile
workloads: none
states:
  - state: suspended
    when: spec.paused == true
  - state: ready
    when: condition('ReconcileSucceeded').status == 'True'
  # The Secret for its registry may not have been filled in yet.
  - state: failing
    when: condition('ReconcileFailed').status == 'True'
    message: status.usefulErrorMessage
    longWindow: true
