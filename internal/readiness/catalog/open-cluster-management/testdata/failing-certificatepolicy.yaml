apiVersion: policy.open-cluster-management.io/v1
kind: CertificatePolicy
metadata:
  name: example
  namespace: default
  generation: 1
status:
  compliant: NonCompliant
  compliancyDetails:
    shop:
      nonCompliantCertificates: 1
      message: the certificate in shop-tls expires in 3h
