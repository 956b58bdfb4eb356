# AWX operator: https://github.com/ansible/awx-operator
#
# The Ansible operator's runtime writes the conditions. Running is True both during a playbook and after it, and
# only its reason tells them apart. A successful playbook has applied the workloads, which AWX owns.
group: awx.ansible.com
kinds: [AWX, AWXMeshIngress]
source:
  repository: github.com/operator-framework/ansible-operator-plugins
  commit: 292a56a4877c
  function: internal/ansible/controller/reconcile.go markRunning, markDone
workloads: owned
states:
  # Failure stays True until a later run succeeds, which takes minutes even when the cause has been fixed.
  - state: progressing
    when: condition('Failure').status == 'True' && condition('Running').status == 'True'
    message: "'it is trying again after a failure: ' + condition('Failure').message"
  # A run may have failed only because a pod was slow to start.
  - state: failing
    when: condition('Failure').status == 'True'
    longWindow: true
  - state: ready
    when: condition('Running').reason == 'Successful' && condition('Successful').?status.orValue('True') == 'True'
---
group: awx.ansible.com
kinds: [AWXBackup, AWXRestore]
source:
  repository: github.com/operator-framework/ansible-operator-plugins
  commit: 292a56a4877c
  function: internal/ansible/controller/reconcile.go markRunning, markDone
workloads: none
states:
  # Failure stays True until a later run succeeds, which takes minutes even when the cause has been fixed.
  - state: progressing
    when: condition('Failure').status == 'True' && condition('Running').status == 'True'
    message: "'it is trying again after a failure: ' + condition('Failure').message"
  # A run may have failed only because a pod was slow to start.
  - state: failing
    when: condition('Failure').status == 'True'
    longWindow: true
  - state: ready
    when: condition('Running').reason == 'Successful' && condition('Successful').?status.orValue('True') == 'True'
