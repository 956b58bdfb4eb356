# Doppler Kubernetes Operator: https://github.com/DopplerHQ/kubernetes-operator
#
# A DopplerSecret is ready when its Secret is written. Whether Deployments were reloaded is not read.
group: secrets.doppler.com
kinds: [DopplerSecret]
source:
  repository: github.com/DopplerHQ/kubernetes-operator
  commit: bdec485ff899
  function: controllers/dopplersecret_controller_conditions.go SetSecretsSyncReadyCondition
workloads: none
states:
  - state: ready
    when: condition('secrets.doppler.com/SecretSyncReady').status == 'True'
  # It is tried again only at its resync interval, a minute by default.
  - state: failing
    when: condition('secrets.doppler.com/SecretSyncReady').status == 'False'
    longWindow: true
