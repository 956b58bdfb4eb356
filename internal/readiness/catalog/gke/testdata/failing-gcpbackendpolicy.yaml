apiVersion: networking.gke.io/v1
kind: GCPBackendPolicy
metadata:
  name: example
  namespace: default
  generation: 1
status:
  ancestors:
    - ancestorRef:
        name: shop
      conditions:
        - type: Attached
          status: 'False'
          reason: Invalid
          message: the timeout is too long
