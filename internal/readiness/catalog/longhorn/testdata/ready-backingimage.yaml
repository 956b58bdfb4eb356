apiVersion: longhorn.io/v1beta2
kind: BackingImage
metadata:
  name: example
  namespace: default
  generation: 1
status:
  diskFileStatusMap:
    disk-1:
      state: ready
