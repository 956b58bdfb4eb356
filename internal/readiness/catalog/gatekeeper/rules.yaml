# Gatekeeper: https://github.com/open-policy-agent/gatekeeper
#
# Each Gatekeeper pod has an entry in status.byPod, with the generation that it has loaded and its errors.
group: templates.gatekeeper.sh
kinds: [ConstraintTemplate]
source:
  repository: github.com/open-policy-agent/gatekeeper
  commit: dd8507eb97f5
  function: pkg/controller/constrainttemplatestatus/constrainttemplatestatus_controller.go Reconcile
workloads: none
stale:
  - when: >-
      status.byPod.exists(p, p.?observedGeneration.orValue(0) < metadata.generation) &&
      !status.byPod.exists(p, has(p.errors) && p.?observedGeneration.orValue(0) >= metadata.generation)
    message: "'a Gatekeeper pod has not loaded this generation yet'"
states:
  # Failing to derive a ValidatingAdmissionPolicy does not stop Gatekeeper's own enforcement.
  - state: failing
    when: status.byPod.exists(p, p.errors.exists(e, !e.message.contains('ValidatingAdmissionPolicy')))
    message: status.byPod.filter(p, has(p.errors))[0].errors.map(e, e.message).join('; ')
  - state: ready
    when: status.created == true && size(status.byPod) > 0
    message: "'every Gatekeeper pod has loaded it'"
---
# Each template adds a kind to this group. Violations are faults of other objects.
group: constraints.gatekeeper.sh
source:
  repository: github.com/open-policy-agent/gatekeeper
  commit: dd8507eb97f5
  function: pkg/controller/constraint/constraint_controller.go Reconcile
workloads: none
stale:
  - when: >-
      status.byPod.exists(p, p.?observedGeneration.orValue(0) < metadata.generation) &&
      !status.byPod.exists(p, has(p.errors) && p.?observedGeneration.orValue(0) >= metadata.generation)
    message: "'a Gatekeeper pod has not loaded this generation yet'"
states:
  # Failing to derive a ValidatingAdmissionPolicy does not stop Gatekeeper's own enforcement.
  - state: failing
    when: status.byPod.exists(p, p.errors.exists(e, !e.message.contains('ValidatingAdmissionPolicy')))
    message: status.byPod.filter(p, has(p.errors))[0].errors.map(e, e.message).join('; ')
  - state: ready
    when: size(status.byPod) > 0 && status.byPod.all(p, p.enforced == true)
    message: "'every Gatekeeper pod enforces it'"
  - state: progressing
    message: "'it is not yet enforced by every Gatekeeper pod'"
---
group: mutations.gatekeeper.sh
source:
  repository: github.com/open-policy-agent/gatekeeper
  commit: dd8507eb97f5
  function: pkg/controller/mutators/core/status.go setErrors, setEnforced
workloads: none
stale:
  - when: >-
      status.byPod.exists(p, p.?observedGeneration.orValue(0) < metadata.generation) &&
      !status.byPod.exists(p, has(p.errors) && p.?observedGeneration.orValue(0) >= metadata.generation)
    message: "'a Gatekeeper pod has not loaded this generation yet'"
states:
  - state: failing
    when: status.byPod.exists(p, size(p.errors) > 0)
    message: status.byPod.filter(p, has(p.errors))[0].errors.map(e, e.message).join('; ')
  - state: ready
    when: size(status.byPod) > 0 && status.byPod.all(p, p.enforced == true)
    message: "'every Gatekeeper pod enforces it'"
  - state: progressing
    message: "'it is not yet enforced by every Gatekeeper pod'"
---
# Gatekeeper reads only the Config named "config" in its own namespace, and gives no other a status. In older
# releases the CRD has an empty status, so the engine passes the Config.
group: config.gatekeeper.sh
kinds: [Config]
source:
  repository: github.com/open-policy-agent/gatekeeper
  commit: dd8507eb97f5
  function: pkg/controller/config/config_controller.go updateOrCreatePodStatus
workloads: none
stale:
  - when: >-
      status.byPod.exists(p, p.?observedGeneration.orValue(0) < metadata.generation) &&
      !status.byPod.exists(p, has(p.errors) && p.?observedGeneration.orValue(0) >= metadata.generation)
    message: "'a Gatekeeper pod has not loaded this generation yet'"
states:
  - state: failing
    when: status.byPod.exists(p, size(p.errors) > 0)
    message: status.byPod.filter(p, has(p.errors))[0].errors.map(e, e.message).join('; ')
  - state: ready
    when: size(status.byPod) > 0
    message: "'every Gatekeeper pod has loaded it'"
---
group: expansion.gatekeeper.sh
kinds: [ExpansionTemplate]
source:
  repository: github.com/open-policy-agent/gatekeeper
  commit: dd8507eb97f5
  function: pkg/controller/expansion/expansion_controller.go updateOrCreatePodStatus
workloads: none
stale:
  - when: >-
      status.byPod.exists(p, p.?observedGeneration.orValue(0) < metadata.generation) &&
      !status.byPod.exists(p, has(p.errors) && p.?observedGeneration.orValue(0) >= metadata.generation)
    message: "'a Gatekeeper pod has not loaded this generation yet'"
states:
  - state: failing
    when: status.byPod.exists(p, size(p.errors) > 0)
    message: status.byPod.filter(p, has(p.errors))[0].errors.map(e, e.message).join('; ')
  - state: ready
    when: size(status.byPod) > 0
    message: "'every Gatekeeper pod has loaded it'"
---
group: externaldata.gatekeeper.sh
kinds: [Provider]
source:
  repository: github.com/open-policy-agent/gatekeeper
  commit: dd8507eb97f5
  function: pkg/controller/externaldata/externaldata_controller.go updateOrCreatePodStatus
workloads: none
stale:
  - when: >-
      status.byPod.exists(p, p.?observedGeneration.orValue(0) < metadata.generation) &&
      !status.byPod.exists(p, has(p.errors) && p.?observedGeneration.orValue(0) >= metadata.generation)
    message: "'a Gatekeeper pod has not loaded this generation yet'"
states:
  - state: failing
    when: status.byPod.exists(p, size(p.errors) > 0)
    message: status.byPod.filter(p, has(p.errors))[0].errors.map(e, e.message).join('; ')
  - state: ready
    when: size(status.byPod) > 0
    message: "'every Gatekeeper pod has loaded it'"
