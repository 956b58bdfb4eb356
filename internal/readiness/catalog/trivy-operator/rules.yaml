# Trivy Operator: https://github.com/aquasecurity/trivy-operator
#
# A ClusterComplianceReport asks for a report on a schedule. It gets no status before the first run, and failed
# checks are findings, not faults.
group: aquasecurity.github.io
kinds: [ClusterComplianceReport]
source:
  repository: github.com/aquasecurity/trivy-operator
  commit: 1006872c1463
  function: pkg/compliance/clustercompliancereport.go generateComplianceReport
workloads: none
states:
  - state: ready
