# ExternalDNS: https://github.com/kubernetes-sigs/external-dns
#
# The generation is recorded when the crd source reads the object, just before the records are written.
# Nothing says whether the DNS provider took them.
group: externaldns.k8s.io
kinds: [DNSEndpoint]
source:
  repository: github.com/kubernetes-sigs/external-dns
  commit: 2bf1bf8af2b7
  function: source/crd.go Endpoints
workloads: none
states:
  - state: ready
    when: status.observedGeneration >= metadata.generation
    message: "'ExternalDNS has read this generation'"
  - state: progressing
    message: "'ExternalDNS has not read it yet, which it does only with --source=crd'"
