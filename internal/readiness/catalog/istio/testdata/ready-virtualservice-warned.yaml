apiVersion: networking.istio.io/v1
kind: VirtualService
metadata:
  name: example
  namespace: default
  generation: 3
status:
  observedGeneration: '2'
  validationMessages:
    - level: WARNING
      type:
        code: IST0130
