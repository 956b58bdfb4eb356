apiVersion: gateway.networking.x-k8s.io/v1alpha1
kind: XBackendTrafficPolicy
metadata:
  name: example
  namespace: default
  generation: 1
status:
  ancestors:
    - ancestorRef:
        name: shop
      controllerName: example.com/gateway
      conditions:
        - type: Accepted
          status: 'True'
          reason: Accepted
