apiVersion: configuration.konghq.com/v1beta1
kind: KongUpstreamPolicy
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
          status: 'False'
          reason: Conflicted
          message: another policy applies
