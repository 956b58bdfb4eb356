apiVersion: acme.cert-manager.io/v1
kind: Challenge
metadata:
  name: example
  namespace: default
  generation: 1
status:
  state: pending
  reason: the DNS record has not propagated
