# Sail Operator: https://github.com/istio-ecosystem/sail-operator
#
# An Istio copies the conditions of its active revision, even before that has seen a change, so it is judged with
# the revision.
group: sailoperator.io
kinds: [Istio]
source:
  repository: github.com/istio-ecosystem/sail-operator
  commit: 328df99dc9fc
  function: controllers/istio/istio_controller.go determineStatus
workloads:
  list: "[{'group': 'sailoperator.io', 'kind': 'IstioRevision', 'namespace': '', 'name': status.activeRevisionName}]"
states:
  # Its namespace may be created a moment later.
  - state: failing
    when: condition('Reconciled').status == 'False' && condition('Reconciled').reason != 'ActiveRevisionNotFound'
    longWindow: true
  - state: progressing
    when: condition('DependenciesHealthy').status == 'False'
  - state: ready
    when: condition('Reconciled').status == 'True' && condition('Ready').status == 'True'
---
# Ready is about the pods alone, and stays True when a change cannot be applied.
group: sailoperator.io
kinds: [IstioRevision, IstioCNI, ZTunnel]
source:
  repository: github.com/istio-ecosystem/sail-operator
  commit: 328df99dc9fc
  function: controllers/istiorevision/istiorevision_controller.go determineStatus; controllers/istiocni/istiocni_controller.go determineStatus
workloads: owned
states:
  # Its namespace may be created a moment later.
  - state: failing
    when: condition('Reconciled').status == 'False'
    longWindow: true
  - state: progressing
    when: condition('DependenciesHealthy').status == 'False'
  - state: ready
    when: condition('Reconciled').status == 'True' && condition('Ready').status == 'True'
---
# A tag has no Ready condition. InUse is False until a workload names it, which is no fault.
group: sailoperator.io
kinds: [IstioRevisionTag]
source:
  repository: github.com/istio-ecosystem/sail-operator
  commit: 328df99dc9fc
  function: controllers/istiorevisiontag/istiorevisiontag_controller.go determineStatus
workloads: none
states:
  # The revision that it names may be created a moment later.
  - state: failing
    when: condition('Reconciled').status == 'False'
    longWindow: true
  - state: ready
    when: condition('Reconciled').status == 'True'
