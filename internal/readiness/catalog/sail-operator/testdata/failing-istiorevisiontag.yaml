apiVersion: sailoperator.io/v1
kind: IstioRevisionTag
metadata:
  name: example
  generation: 1
status:
  observedGeneration: 1
  conditions:
    - type: Reconciled
      status: 'False'
      reason: RefNotFound
      message: the revision was not found
