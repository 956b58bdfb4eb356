apiVersion: onepassword.com/v1
kind: OnePasswordItem
metadata:
  name: example
  namespace: default
  generation: 1
status:
  conditions:
    - type: Ready
      status: 'True'
