# trust-manager: https://github.com/cert-manager/trust-manager
#
# A Bundle is ready when it is written to every target. Its only condition is Synced, which names the generation.
group: trust.cert-manager.io
kinds: [Bundle]
source:
  repository: github.com/cert-manager/trust-manager
  commit: fc1b53ddc28e
  function: pkg/bundle/bundle.go reconcileBundle
workloads: none
states:
  - state: ready
    when: condition('Synced').status == 'True'
  # A source is often the Secret of a Certificate that is still being issued.
  - state: failing
    when: condition('Synced').reason == 'SourceNotFound'
    longWindow: true
  - state: failing
    when: condition('Synced').status == 'False'
