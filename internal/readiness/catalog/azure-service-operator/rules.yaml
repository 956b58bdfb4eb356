# Azure Service Operator: https://github.com/Azure/azure-service-operator
#
# Every resource has one Ready condition, whose severity is Info while work goes on, Warning for an error that is
# retried, and Error for one that is not. A resource also gets a Warning while it waits for its owner or for
# another resource. Other projects have groups under azure.com too, so each group is named.
group: resources.azure.com
source:
  repository: github.com/Azure/azure-service-operator
  commit: bd9b096e1d1b
  function: v2/pkg/genruntime/conditions/ready_condition_builder.go ReadyCondition, Reconciling
workloads: none
states:
  - state: failing
    when: condition('Ready').status == 'False' && condition('Ready').severity == 'Error'
  - state: failing
    when: >-
      condition('Ready').severity == 'Warning' && !(condition('Ready').reason in [
      'WaitingForOwner', 'ReferenceNotFound', 'SecretNotFound', 'ConfigMapNotFound',
      'ReconciliationBlocked', 'ReconciliationPostponed'])
    longWindow: true
  - state: ready
    when: condition('Ready').status == 'True'
---
group: authorization.azure.com
source:
  repository: github.com/Azure/azure-service-operator
  commit: bd9b096e1d1b
  function: v2/pkg/genruntime/conditions/ready_condition_builder.go ReadyCondition, Reconciling
workloads: none
states:
  - state: failing
    when: condition('Ready').status == 'False' && condition('Ready').severity == 'Error'
  - state: failing
    when: >-
      condition('Ready').severity == 'Warning' && !(condition('Ready').reason in [
      'WaitingForOwner', 'ReferenceNotFound', 'SecretNotFound', 'ConfigMapNotFound',
      'ReconciliationBlocked', 'ReconciliationPostponed'])
    longWindow: true
  - state: ready
    when: condition('Ready').status == 'True'
---
group: managedidentity.azure.com
source:
  repository: github.com/Azure/azure-service-operator
  commit: bd9b096e1d1b
  function: v2/pkg/genruntime/conditions/ready_condition_builder.go ReadyCondition, Reconciling
workloads: none
states:
  - state: failing
    when: condition('Ready').status == 'False' && condition('Ready').severity == 'Error'
  - state: failing
    when: >-
      condition('Ready').severity == 'Warning' && !(condition('Ready').reason in [
      'WaitingForOwner', 'ReferenceNotFound', 'SecretNotFound', 'ConfigMapNotFound',
      'ReconciliationBlocked', 'ReconciliationPostponed'])
    longWindow: true
  - state: ready
    when: condition('Ready').status == 'True'
---
group: network.azure.com
source:
  repository: github.com/Azure/azure-service-operator
  commit: bd9b096e1d1b
  function: v2/pkg/genruntime/conditions/ready_condition_builder.go ReadyCondition, Reconciling
workloads: none
states:
  - state: failing
    when: condition('Ready').status == 'False' && condition('Ready').severity == 'Error'
  - state: failing
    when: >-
      condition('Ready').severity == 'Warning' && !(condition('Ready').reason in [
      'WaitingForOwner', 'ReferenceNotFound', 'SecretNotFound', 'ConfigMapNotFound',
      'ReconciliationBlocked', 'ReconciliationPostponed'])
    longWindow: true
  - state: ready
    when: condition('Ready').status == 'True'
---
group: storage.azure.com
source:
  repository: github.com/Azure/azure-service-operator
  commit: bd9b096e1d1b
  function: v2/pkg/genruntime/conditions/ready_condition_builder.go ReadyCondition, Reconciling
workloads: none
states:
  - state: failing
    when: condition('Ready').status == 'False' && condition('Ready').severity == 'Error'
  - state: failing
    when: >-
      condition('Ready').severity == 'Warning' && !(condition('Ready').reason in [
      'WaitingForOwner', 'ReferenceNotFound', 'SecretNotFound', 'ConfigMapNotFound',
      'ReconciliationBlocked', 'ReconciliationPostponed'])
    longWindow: true
  - state: ready
    when: condition('Ready').status == 'True'
---
group: keyvault.azure.com
source:
  repository: github.com/Azure/azure-service-operator
  commit: bd9b096e1d1b
  function: v2/pkg/genruntime/conditions/ready_condition_builder.go ReadyCondition, Reconciling
workloads: none
states:
  - state: failing
    when: condition('Ready').status == 'False' && condition('Ready').severity == 'Error'
  - state: failing
    when: >-
      condition('Ready').severity == 'Warning' && !(condition('Ready').reason in [
      'WaitingForOwner', 'ReferenceNotFound', 'SecretNotFound', 'ConfigMapNotFound',
      'ReconciliationBlocked', 'ReconciliationPostponed'])
    longWindow: true
  - state: ready
    when: condition('Ready').status == 'True'
---
group: containerservice.azure.com
source:
  repository: github.com/Azure/azure-service-operator
  commit: bd9b096e1d1b
  function: v2/pkg/genruntime/conditions/ready_condition_builder.go ReadyCondition, Reconciling
workloads: none
states:
  - state: failing
    when: condition('Ready').status == 'False' && condition('Ready').severity == 'Error'
  - state: failing
    when: >-
      condition('Ready').severity == 'Warning' && !(condition('Ready').reason in [
      'WaitingForOwner', 'ReferenceNotFound', 'SecretNotFound', 'ConfigMapNotFound',
      'ReconciliationBlocked', 'ReconciliationPostponed'])
    longWindow: true
  - state: ready
    when: condition('Ready').status == 'True'
---
group: containerregistry.azure.com
source:
  repository: github.com/Azure/azure-service-operator
  commit: bd9b096e1d1b
  function: v2/pkg/genruntime/conditions/ready_condition_builder.go ReadyCondition, Reconciling
workloads: none
states:
  - state: failing
    when: condition('Ready').status == 'False' && condition('Ready').severity == 'Error'
  - state: failing
    when: >-
      condition('Ready').severity == 'Warning' && !(condition('Ready').reason in [
      'WaitingForOwner', 'ReferenceNotFound', 'SecretNotFound', 'ConfigMapNotFound',
      'ReconciliationBlocked', 'ReconciliationPostponed'])
    longWindow: true
  - state: ready
    when: condition('Ready').status == 'True'
---
group: dbforpostgresql.azure.com
source:
  repository: github.com/Azure/azure-service-operator
  commit: bd9b096e1d1b
  function: v2/pkg/genruntime/conditions/ready_condition_builder.go ReadyCondition, Reconciling
workloads: none
states:
  - state: failing
    when: condition('Ready').status == 'False' && condition('Ready').severity == 'Error'
  - state: failing
    when: >-
      condition('Ready').severity == 'Warning' && !(condition('Ready').reason in [
      'WaitingForOwner', 'ReferenceNotFound', 'SecretNotFound', 'ConfigMapNotFound',
      'ReconciliationBlocked', 'ReconciliationPostponed'])
    longWindow: true
  - state: ready
    when: condition('Ready').status == 'True'
---
group: dbformysql.azure.com
source:
  repository: github.com/Azure/azure-service-operator
  commit: bd9b096e1d1b
  function: v2/pkg/genruntime/conditions/ready_condition_builder.go ReadyCondition, Reconciling
workloads: none
states:
  - state: failing
    when: condition('Ready').status == 'False' && condition('Ready').severity == 'Error'
  - state: failing
    when: >-
      condition('Ready').severity == 'Warning' && !(condition('Ready').reason in [
      'WaitingForOwner', 'ReferenceNotFound', 'SecretNotFound', 'ConfigMapNotFound',
      'ReconciliationBlocked', 'ReconciliationPostponed'])
    longWindow: true
  - state: ready
    when: condition('Ready').status == 'True'
---
group: documentdb.azure.com
source:
  repository: github.com/Azure/azure-service-operator
  commit: bd9b096e1d1b
  function: v2/pkg/genruntime/conditions/ready_condition_builder.go ReadyCondition, Reconciling
workloads: none
states:
  - state: failing
    when: condition('Ready').status == 'False' && condition('Ready').severity == 'Error'
  - state: failing
    when: >-
      condition('Ready').severity == 'Warning' && !(condition('Ready').reason in [
      'WaitingForOwner', 'ReferenceNotFound', 'SecretNotFound', 'ConfigMapNotFound',
      'ReconciliationBlocked', 'ReconciliationPostponed'])
    longWindow: true
  - state: ready
    when: condition('Ready').status == 'True'
---
group: sql.azure.com
source:
  repository: github.com/Azure/azure-service-operator
  commit: bd9b096e1d1b
  function: v2/pkg/genruntime/conditions/ready_condition_builder.go ReadyCondition, Reconciling
workloads: none
states:
  - state: failing
    when: condition('Ready').status == 'False' && condition('Ready').severity == 'Error'
  - state: failing
    when: >-
      condition('Ready').severity == 'Warning' && !(condition('Ready').reason in [
      'WaitingForOwner', 'ReferenceNotFound', 'SecretNotFound', 'ConfigMapNotFound',
      'ReconciliationBlocked', 'ReconciliationPostponed'])
    longWindow: true
  - state: ready
    when: condition('Ready').status == 'True'
---
group: cache.azure.com
source:
  repository: github.com/Azure/azure-service-operator
  commit: bd9b096e1d1b
  function: v2/pkg/genruntime/conditions/ready_condition_builder.go ReadyCondition, Reconciling
workloads: none
states:
  - state: failing
    when: condition('Ready').status == 'False' && condition('Ready').severity == 'Error'
  - state: failing
    when: >-
      condition('Ready').severity == 'Warning' && !(condition('Ready').reason in [
      'WaitingForOwner', 'ReferenceNotFound', 'SecretNotFound', 'ConfigMapNotFound',
      'ReconciliationBlocked', 'ReconciliationPostponed'])
    longWindow: true
  - state: ready
    when: condition('Ready').status == 'True'
---
group: servicebus.azure.com
source:
  repository: github.com/Azure/azure-service-operator
  commit: bd9b096e1d1b
  function: v2/pkg/genruntime/conditions/ready_condition_builder.go ReadyCondition, Reconciling
workloads: none
states:
  - state: failing
    when: condition('Ready').status == 'False' && condition('Ready').severity == 'Error'
  - state: failing
    when: >-
      condition('Ready').severity == 'Warning' && !(condition('Ready').reason in [
      'WaitingForOwner', 'ReferenceNotFound', 'SecretNotFound', 'ConfigMapNotFound',
      'ReconciliationBlocked', 'ReconciliationPostponed'])
    longWindow: true
  - state: ready
    when: condition('Ready').status == 'True'
---
group: eventhub.azure.com
source:
  repository: github.com/Azure/azure-service-operator
  commit: bd9b096e1d1b
  function: v2/pkg/genruntime/conditions/ready_condition_builder.go ReadyCondition, Reconciling
workloads: none
states:
  - state: failing
    when: condition('Ready').status == 'False' && condition('Ready').severity == 'Error'
  - state: failing
    when: >-
      condition('Ready').severity == 'Warning' && !(condition('Ready').reason in [
      'WaitingForOwner', 'ReferenceNotFound', 'SecretNotFound', 'ConfigMapNotFound',
      'ReconciliationBlocked', 'ReconciliationPostponed'])
    longWindow: true
  - state: ready
    when: condition('Ready').status == 'True'
