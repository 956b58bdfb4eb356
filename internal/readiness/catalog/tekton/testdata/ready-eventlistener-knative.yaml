apiVersion: triggers.tekton.dev/v1beta1
kind: EventListener
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Deployment
      status: 'False'
    - type: Service
      status: 'False'
    - type: ConfigurationsReady
      status: 'True'
    - type: RoutesReady
      status: 'True'
    - type: Ready
      status: 'True'
