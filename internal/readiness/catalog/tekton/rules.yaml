# Tekton: https://github.com/tektoncd/pipeline
#
# Succeeded is Unknown until a run ends, whatever its reason says. A finished run is not reconciled again.
group: tekton.dev
kinds: ["*Run"]
source:
  repository: github.com/tektoncd/pipeline
  commit: 3ee1745ae5b2
  function: pkg/reconciler/pipelinerun/resources/pipelinerunstate.go GetPipelineConditionStatus; pkg/pod/status.go MakeTaskRunStatus
workloads: none
observedGeneration: ignored
states:
  - state: failed
    when: condition('Succeeded').status == 'False'
  - state: ready
    when: condition('Succeeded').status == 'True'
  - state: suspended
    when: spec.status in ['PipelineRunPending', 'TaskRunPending']
---
# Definitions have no status.
group: tekton.dev
kinds: [Task, ClusterTask, Pipeline, StepAction, VerificationPolicy]
source:
  repository: github.com/tektoncd/pipeline
  commit: 3ee1745ae5b2
  function: pkg/apis/pipeline/v1/task_types.go Task
workloads: none
states:
  - state: ready
---
group: triggers.tekton.dev
kinds: [Trigger, "*TriggerBinding", TriggerTemplate, "*Interceptor"]
source:
  repository: github.com/tektoncd/triggers
  commit: 088902973c89
  function: pkg/apis/triggers/v1beta1/trigger_types.go Trigger
workloads: none
observedGeneration: ignored
states:
  - state: ready
---
# An EventListener copies the conditions of its Deployment, so Ready is False while the pod starts.
group: triggers.tekton.dev
kinds: [EventListener]
source:
  repository: github.com/tektoncd/triggers
  commit: 088902973c89
  function: pkg/apis/triggers/v1beta1/event_listener_types.go InitializeConditions, SetReadyCondition, SetConditionsForDynamicObjects
workloads: owned
states:
  # With spec.resources.customResource, these two stay False, with no message.
  - state: failing
    when: >-
      condition('Deployment').status == 'False' && condition('Deployment').message != '' ||
      condition('Service').status == 'False' && condition('Service').message != ''
  - state: failing
    when: condition('Progressing').reason == 'ProgressDeadlineExceeded'
  # The conditions of a Knative Service are copied, but Ready is True whatever they say.
  - state: progressing
    when: condition('ConfigurationsReady').status != 'True' || condition('RoutesReady').status != 'True'
  - state: ready
    when: condition('Ready').status == 'True'
