apiVersion: dynatrace.com/v1beta3
kind: DynaKube
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Error
  conditions:
    - type: Tokens
      status: 'False'
      reason: TokenError
      message: the token lacks a scope
