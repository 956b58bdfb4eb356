group: shop.example.com
kinds: [Ledger]
workloads: none
states: # the first that matches decides; if none does, the object is progressing
  - state: failing
    when: status.lifecycle.code != 0
    message: status.lifecycle.detail
  - state: ready
    when: status.lifecycle.stage == 'SERVING' && condition('Licensed').status == 'True'
