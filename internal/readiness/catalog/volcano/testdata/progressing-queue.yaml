apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: example
  generation: 1
