apiVersion: route.openshift.io/v1
kind: Route
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  host: shop.example.com
status:
  ingress:
    - host: shop.example.com
      routerName: default
      conditions:
        - type: Admitted
          status: 'True'
