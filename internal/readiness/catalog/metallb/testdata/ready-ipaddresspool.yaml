apiVersion: metallb.io/v1beta1
kind: IPAddressPool
metadata:
  name: example
  namespace: default
  generation: 1
status:
  assignedIPv4: 0
  assignedIPv6: 0
  availableIPv4: 16
  availableIPv6: 0
