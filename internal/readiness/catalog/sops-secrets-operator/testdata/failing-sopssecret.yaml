apiVersion: isindir.github.com/v1alpha3
kind: SopsSecret
metadata:
  name: example
  namespace: default
  generation: 1
status:
  message: Decryption error
