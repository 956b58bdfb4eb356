apiVersion: longhorn.io/v1beta2
kind: Volume
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  dataSource: vol://source
status:
  state: detached
  cloneStatus:
    state: initiated
