# kro: https://github.com/kubernetes-sigs/kro
#
# A ResourceGraphDefinition is ready when its kind is served and its controller runs. Its instances have kinds that
# the user names, and are judged by their Ready condition.
group: kro.run
kinds: [ResourceGraphDefinition]
source:
  repository: github.com/kubernetes-sigs/kro
  commit: 0302e659ede7
  function: >-
    pkg/controller/resourcegraphdefinition/controller_status.go
workloads: none
states:
  - state: ready
    when: condition('Ready').status == 'True'
  # A graph is invalid until the CRDs that it uses exist, and those may be installed a moment later.
  - state: failing
    when: condition('Ready').status == 'False'
    longWindow: true
