apiVersion: networking.gke.io/v1
kind: ManagedCertificate
metadata:
  name: example
  namespace: default
  generation: 1
status:
  certificateStatus: Provisioning
  domainStatus:
    - domain: shop.example.com
      status: FailedNotVisible
