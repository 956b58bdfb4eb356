# F5 NGINX Ingress Controller: https://github.com/nginx/kubernetes-ingress
#
# Warning means that a part of the object is not served, or that it is ignored.
group: k8s.nginx.org
kinds: [VirtualServer, VirtualServerRoute, TransportServer, Policy]
source:
  repository: github.com/nginx/kubernetes-ingress
  commit: 0eb3072d14f0
  function: internal/k8s/status.go UpdateVirtualServerStatus, UpdatePolicyStatus
workloads: none
states:
  - state: failing
    when: status.state == 'Invalid'
    message: status.message
  # Its certificate may still be being issued, or its pods starting.
  - state: progressing
    when: status.state == 'Warning' && status.message.matches('TLS secret.*t exist|No endpoints found')
    message: status.message
  - state: failing
    when: status.state == 'Warning'
    message: status.message
    longWindow: true
  - state: ready
    when: status.state == 'Valid'
