apiVersion: networking.istio.io/v1
kind: VirtualService
metadata:
  name: example
  namespace: default
  generation: 1
status:
  validationMessages:
    - level: ERROR
      type:
        code: IST0101
