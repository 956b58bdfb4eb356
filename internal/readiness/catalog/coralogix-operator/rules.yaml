# Coralogix Operator: https://github.com/coralogix/coralogix-operator
#
# Every kind is ready when it has been written to Coralogix.
group: coralogix.com
source:
  repository: github.com/coralogix/coralogix-operator
  commit: bfe83a80c143
  function: >-
    internal/controller/coralogix/coralogix-reconciler/coralogix_reconciler.go ReconcileResource
workloads: none
states:
  - state: ready
    when: condition('RemoteSynced').status == 'True'
  # A webhook, connector or folder that it names may be created a moment later.
  - state: failing
    when: condition('RemoteSynced').status == 'False'
    longWindow: true
