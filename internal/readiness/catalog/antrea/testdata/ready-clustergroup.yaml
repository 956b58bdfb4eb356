apiVersion: crd.antrea.io/v1beta1
kind: ClusterGroup
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: GroupMembersComputed
      status: 'True'
