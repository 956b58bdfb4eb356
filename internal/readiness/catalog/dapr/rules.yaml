# Dapr: https://github.com/dapr/dapr
#
# The operator hands these to the sidecars, and writes no status.
group: dapr.io
kinds: [Component, Configuration, HTTPEndpoint, Resiliency, Subscription]
source:
  repository: github.com/dapr/dapr
  commit: d8450742ce32
  function: pkg/operator/api
workloads: none
states:
  - state: ready
