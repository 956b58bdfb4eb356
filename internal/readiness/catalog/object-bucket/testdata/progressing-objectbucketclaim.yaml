apiVersion: objectbucket.io/v1alpha1
kind: ObjectBucketClaim
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Pending
