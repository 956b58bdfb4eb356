# HCP Terraform Operator: https://github.com/hashicorp/hcp-terraform-operator
#
# The operator records the generation when it has reconciled an object, and reports errors only in events.
# The runs of a Workspace are not its own doing.
group: app.terraform.io
kinds: [Workspace, Project, AgentPool]
source:
  repository: github.com/hashicorp/hcp-terraform-operator
  commit: 6c975cbee8ff
  function: internal/controller/workspace_controller.go updateStatus
workloads: none
states:
  - state: ready
    when: status.observedGeneration >= metadata.generation
    message: "'the operator has reconciled this generation'"
  - state: progressing
    message: "'the operator has not reconciled it yet'"
---
# A Module is ready when the run of its latest configuration version has ended well.
group: app.terraform.io
kinds: [Module]
source:
  repository: github.com/hashicorp/hcp-terraform-operator
  commit: 6c975cbee8ff
  function: internal/controller/module_controller.go updateStatusCV, updateStatusRun
workloads: none
stale:
  - when: status.run.configurationVersion != status.configurationVersion.id
    message: "'its last run was of an earlier configuration'"
states:
  - state: failing
    when: status.run.status in ['errored', 'canceled', 'force_canceled', 'discarded']
  - state: ready
    when: status.run.status in ['applied', 'planned_and_finished']
