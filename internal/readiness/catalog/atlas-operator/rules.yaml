# Atlas Operator (Ariga): https://github.com/ariga/atlas-operator
#
# These are ready when the database has the schema. Ready is False while the operator works too.
group: db.atlasgo.io
kinds: [AtlasSchema, AtlasMigration]
source:
  repository: github.com/ariga/atlas-operator
  commit: c12040796093
  function: api/v1alpha1/atlasschema_types.go SetReady, SetNotReady, SetReconciling
workloads: none
states:
  - state: ready
    when: condition('Ready').status == 'True'
  - state: suspended
    when: condition('Ready').reason == 'ApprovalPending'
  - state: progressing
    when: condition('Ready').reason in ['Reconciling', 'GettingDevDB']
  # The database, or the Secret with its URL, may not be there yet.
  - state: failing
    when: condition('Ready').status == 'False'
    longWindow: true
