apiVersion: security.istio.io/v1
kind: AuthorizationPolicy
metadata:
  name: example
  namespace: default
  generation: 1
status:
  validationMessages:
    - level: ERROR
      type:
        code: IST0106
