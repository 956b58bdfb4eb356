apiVersion: triggers.tekton.dev/v1beta1
kind: EventListener
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'True'
    - type: Deployment
      status: 'True'
    - type: Service
      status: 'True'
