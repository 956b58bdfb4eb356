apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: example
  namespace: default
  generation: 1
status:
  bindings:
    - name: main
      conditions:
        - type: Accepted
          status: 'False'
          reason: InvalidConfiguration
          message: the timeout exceeds the interval
          observedGeneration: 1
