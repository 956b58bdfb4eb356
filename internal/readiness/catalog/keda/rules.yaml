# KEDA: https://github.com/kedacore/keda
#
# Ready is True as soon as the spec has been checked. Active leaves Unknown when the triggers have been read for
# the first time; after that it only says whether there is load.
group: keda.sh
kinds: [ScaledObject, ScaledJob]
source:
  repository: github.com/kedacore/keda
  commit: 8b4f083ca8c8
  function: controllers/keda/scaledobject_controller.go Reconcile; pkg/scaling/executor/scale_scaledobjects.go RequestScale
workloads: none
states:
  # Its target, or the service that a trigger reads, may still be starting.
  - state: failing
    when: condition('Ready').status == 'False' || condition('Ready').reason == 'PartialTriggerError'
    longWindow: true
  - state: suspended
    when: >-
      condition('Paused').status == 'True' && (metadata.annotations['autoscaling.keda.sh/paused'] != 'false' ||
      'autoscaling.keda.sh/paused-replicas' in metadata.annotations)
  - state: failing
    when: condition('Fallback').status == 'True'
    longWindow: true
  - state: ready
    when: condition('Ready').status == 'True' && (condition('Active').status in ['True', 'False'] || condition('Paused').status == 'True')
---
# The status only lists the objects that use it.
group: keda.sh
kinds: ["*TriggerAuthentication"]
source:
  repository: github.com/kedacore/keda
  commit: 8b4f083ca8c8
  function: controllers/keda/triggerauthentication_controller.go Reconcile
workloads: none
states:
  - state: ready
