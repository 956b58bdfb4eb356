# Cluster API Operator: https://github.com/kubernetes-sigs/cluster-api-operator
#
# A provider is ready when it is installed and its Deployment is available. Ready is written only when its status
# changes, so its generation lags for ever after an edit. status.observedGeneration moves only on success.
group: operator.cluster.x-k8s.io
kinds: ["*Provider"]
source:
  repository: github.com/kubernetes-sigs/cluster-api-operator
  commit: 46918b657109
  function: >-
    internal/controller/genericprovider_controller.go Reconcile; internal/controller/healthcheck/healthcheck_controller.go Reconcile
workloads: owned
observedGeneration: ignored
states:
  - state: progressing
    when: condition('PreflightCheckPassed').reason == 'WaitingForCoreProviderReady'
  # Downloads are tried again, and a Secret or cert-manager may arrive a moment later.
  - state: failing
    when: >-
      condition('PreflightCheckPassed').status == 'False' ||
      condition('ProviderInstalled').status == 'False' ||
      condition('ProviderUpgraded').status == 'False'
    longWindow: true
  - state: progressing
    when: status.observedGeneration < metadata.generation
    message: "'the operator has not installed its present spec yet'"
  - state: ready
    when: >-
      ['PreflightCheckPassed', 'ProviderInstalled', 'Ready'].all(name,
      status.conditions.exists(c, c.type == name && c.status == 'True'))
    message: "'it is installed and available'"
  - state: progressing
    message: "'it is not installed and available yet'"
