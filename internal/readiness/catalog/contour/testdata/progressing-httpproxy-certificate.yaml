apiVersion: projectcontour.io/v1
kind: HTTPProxy
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Valid
      status: 'False'
      errors:
        - type: TLSError
          reason: SecretNotValid
          message: Secret not found
