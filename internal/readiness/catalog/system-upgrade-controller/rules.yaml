# System Upgrade Controller: https://github.com/rancher/system-upgrade-controller
#
# A Plan is Complete when no node is left to upgrade. It says False while it works or waits for its window.
group: upgrade.cattle.io
kinds: [Plan]
source:
  repository: github.com/rancher/system-upgrade-controller
  commit: d357e2302999
  function: pkg/upgrade/handle_upgrade.go handlePlans
workloads: none
states:
  - state: failing
    when: condition('Validated').status == 'False' || condition('LatestResolved').reason == 'Error'
  - state: failing
    when: condition('Complete').status == 'False' && condition('Complete').reason in ['JobFailed', 'SelectNodesFailed', 'ValidationFailed']
  - state: progressing
    when: size(status.applying) > 0
    message: "'it is upgrading ' + status.applying.join(', ')"
  # Older releases have no Complete condition.
  - state: ready
    when: condition('LatestResolved').status == 'True' && condition('Complete').?status.orValue('True') == 'True'
