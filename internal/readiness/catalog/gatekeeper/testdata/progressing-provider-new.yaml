apiVersion: externaldata.gatekeeper.sh/v1beta1
kind: Provider
metadata:
  name: example
  generation: 1
