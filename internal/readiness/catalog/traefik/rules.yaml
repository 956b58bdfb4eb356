# Traefik: https://github.com/traefik/traefik
#
# Traefik only reads its own kinds, and reports their errors in its log and dashboard.
group: traefik.io
source:
  repository: github.com/traefik/traefik
  commit: fd5a576df2e8
  function: pkg/provider/kubernetes/crd/client.go
workloads: none
states:
  - state: ready
---
# The group's name before Traefik 3.
group: traefik.containo.us
source:
  repository: github.com/traefik/traefik
  commit: fd5a576df2e8
  function: pkg/provider/kubernetes/crd/client.go
workloads: none
states:
  - state: ready
