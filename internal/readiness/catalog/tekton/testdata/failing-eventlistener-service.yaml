apiVersion: triggers.tekton.dev/v1beta1
kind: EventListener
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'False'
    - type: Service
      status: 'False'
      message: the port is taken
