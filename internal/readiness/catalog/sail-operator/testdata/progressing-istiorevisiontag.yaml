apiVersion: sailoperator.io/v1
kind: IstioRevisionTag
metadata:
  name: example
  generation: 1
