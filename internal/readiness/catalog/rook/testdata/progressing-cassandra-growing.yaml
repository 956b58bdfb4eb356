apiVersion: cassandra.rook.io/v1alpha1
kind: Cluster
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  datacenter:
    racks:
      - name: a
        members: 2
      - name: b
        members: 1
status:
  racks:
    a:
      members: 1
      readyMembers: 1
    b:
      members: 1
      readyMembers: 1
