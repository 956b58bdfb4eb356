apiVersion: install.istio.io/v1alpha1
kind: IstioOperator
metadata:
  name: example
  namespace: default
  generation: 1
status:
  status: ERROR
  componentStatus:
    Base:
      status: HEALTHY
    Pilot:
      status: ERROR
      error: its Deployment is not ready
