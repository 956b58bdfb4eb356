# Tailscale operator: https://github.com/tailscale/tailscale
#
# ConnectorReady is True once the StatefulSet has been made. That lives in the operator's namespace with no owner,
# so the sign of a running pod is an address in the tailnet.
group: tailscale.com
kinds: [Connector]
source:
  repository: github.com/tailscale/tailscale
  commit: de9ec7ee2562
  function: cmd/k8s-operator/connector.go Reconcile
workloads: none
states:
  - state: failing
    when: condition('ConnectorReady').status == 'False' && condition('ConnectorReady').reason != 'ConnectorCreating'
  - state: ready
    when: >-
      condition('ConnectorReady').status == 'True' &&
      (size(status.tailnetIPs) > 0 || status.devices.exists(d, size(d.tailnetIPs) > 0))
  - state: progressing
    when: condition('ConnectorReady').status == 'True'
    message: "'its pod has not joined the tailnet yet'"
---
group: tailscale.com
kinds: [ProxyClass]
source:
  repository: github.com/tailscale/tailscale
  commit: de9ec7ee2562
  function: k8s-operator/reconciler/proxyclass/proxyclass.go Reconcile
workloads: none
states:
  - state: failing
    when: condition('ProxyClassReady').status == 'False'
  - state: ready
    when: condition('ProxyClassReady').status == 'True'
---
group: tailscale.com
kinds: [ProxyGroup]
source:
  repository: github.com/tailscale/tailscale
  commit: de9ec7ee2562
  function: cmd/k8s-operator/proxygroup.go Reconcile
workloads: owned
states:
  - state: failing
    when: condition('ProxyGroupReady').reason in ['ProxyGroupInvalid', 'ProxyGroupCreationFailed']
  - state: ready
    when: condition('ProxyGroupReady').status == 'True'
---
group: tailscale.com
kinds: [Recorder]
source:
  repository: github.com/tailscale/tailscale
  commit: de9ec7ee2562
  function: cmd/k8s-operator/tsrecorder.go Reconcile
workloads: owned
states:
  - state: failing
    when: condition('RecorderReady').reason in ['RecorderInvalid', 'RecorderCreationFailed']
  - state: ready
    when: condition('RecorderReady').status == 'True'
