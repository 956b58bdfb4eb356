apiVersion: networking.gke.io/v1
kind: ManagedCertificate
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  domains:
    - new.example.com
status:
  certificateStatus: Active
  domainStatus:
    - domain: shop.example.com
      status: Active
