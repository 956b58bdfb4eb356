apiVersion: telemetry.istio.io/v1
kind: Telemetry
metadata:
  name: example
  namespace: default
  generation: 1
status:
  validationMessages:
    - level: ERROR
      type:
        code: IST0159
