apiVersion: audit.k8s.io/v1
kind: Policy
# One event for each request, written on arrival, so that a watch that is still open counts too.
omitStages: [ResponseStarted, ResponseComplete, Panic]
rules:
  - level: None
    users: [system:apiserver]
  - level: Metadata
