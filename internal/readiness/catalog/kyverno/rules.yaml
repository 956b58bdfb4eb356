# Kyverno: https://github.com/kyverno/kyverno
#
# Kyverno refuses a bad policy on admission. Ready=False with reason Failed means only that the policy is not in
# the webhook yet.
group: kyverno.io
kinds: [Policy, ClusterPolicy]
source:
  repository: github.com/kyverno/kyverno
  commit: 111e07bbecc6
  function: pkg/controllers/webhook/controller.go updatePolicyStatuses
workloads: none
states:
  - state: ready
    when: condition('Ready').status == 'True'
  - state: progressing
    when: condition('Ready').status == 'False'
    message: "'Kyverno has not added it to its webhook yet'"
---
# An exception has no status, and a cleanup policy gets none before its first scheduled run.
group: kyverno.io
kinds: [PolicyException, "*CleanupPolicy"]
source:
  repository: github.com/kyverno/kyverno
  commit: 111e07bbecc6
  function: pkg/controllers/cleanup/controller.go updateCleanupPolicyStatus
workloads: none
states:
  - state: ready
---
group: policies.kyverno.io
kinds: ["*ValidatingPolicy", "*MutatingPolicy", "*GeneratingPolicy"]
source:
  repository: github.com/kyverno/kyverno
  commit: 111e07bbecc6
  function: pkg/controllers/policystatus/controller.go reconcileBeta1Conditions; pkg/controllers/policystatus/vpol.go updateVpolStatus
workloads: none
states:
  # The role that lets it report may be created a moment later.
  - state: failing
    when: condition(status.conditionStatus.conditions, 'RBACPermissionsGranted').status == 'False'
    message: condition(status.conditionStatus.conditions, 'RBACPermissionsGranted').message
    longWindow: true
  # The flag sums up only the conditions that exist, so it is true before the webhook has been looked at. A policy
  # that is not for admission, or has become a ValidatingAdmissionPolicy, needs no webhook.
  # Limit: with --autoUpdateWebhooks=false, Kyverno never reports on the webhook.
  - state: progressing
    when: >-
      kind.endsWith('ValidatingPolicy') && object.?spec.?evaluation.?admission.?enabled.orValue(true) &&
      !status.?generated.orValue(false) &&
      !status.conditionStatus.?conditions.orValue([]).exists(c, c.type == 'WebhookConfigured' && c.status == 'True')
    message: "'Kyverno has not added it to its webhook yet'"
  - state: ready
    when: status.conditionStatus.ready == true
---
group: policies.kyverno.io
kinds: [PolicyException, "*DeletingPolicy"]
source:
  repository: github.com/kyverno/kyverno
  commit: 111e07bbecc6
  function: pkg/controllers/deleting/controller.go updateDeletingPolicyStatus
workloads: none
states:
  - state: ready
