# Open Cluster Management: https://github.com/open-cluster-management-io/governance-policy-propagator
#
# A Policy is ready when every cluster that it is placed on complies. It records no generation. Clusters are
# NonCompliant for as long as an enforced policy takes to install something, so that is no failure.
group: policy.open-cluster-management.io
kinds: [Policy]
source:
  repository: github.com/open-cluster-management-io/governance-policy-propagator
  commit: 19b1b7ba0073
  function: controllers/common/common_status_update.go CalculateRootCompliance
workloads: none
states:
  - state: suspended
    when: spec.disabled == true
  - state: ready
    when: status.compliant == 'Compliant'
  - state: progressing
    when: size(status.status) > 0
    message: >-
      'these clusters do not comply yet: ' +
      status.status.filter(c, c.?compliant.orValue('') != 'Compliant').map(c, c.clustername).join(', ')
  # Placement may not have chosen clusters yet.
  - state: progressing
    when: has(status.placement) && !has(status.compliant)
    message: "'it is not placed on any cluster'"
---
# A PlacementBinding gets no status.
group: policy.open-cluster-management.io
kinds: [PlacementBinding]
source:
  repository: github.com/open-cluster-management-io/governance-policy-propagator
  commit: 19b1b7ba0073
  function: api/v1/placementbinding_types.go PlacementBindingStatus (empty)
workloads: none
states:
  - state: ready
---
# A ConfigurationPolicy is NonCompliant for as long as it waits for an object or its status, so that is no failure.
group: policy.open-cluster-management.io
kinds: [ConfigurationPolicy]
source:
  repository: github.com/open-cluster-management-io/config-policy-controller
  commit: ecf24b4086f3
  function: >-
    controllers/configurationpolicy_controller.go addForUpdate, addConditionToStatus
workloads: none
states:
  - state: ready
    when: status.compliant == 'Compliant'
  - state: progressing
    when: status.compliant == 'NonCompliant'
    message: >-
      'the cluster does not comply yet: ' + status.compliancyDetails
      .filter(d, d.?Compliant.orValue('') == 'NonCompliant').map(d, d.conditions[0].message).join('; ')
---
# An OperatorPolicy is NonCompliant while its operator is installed.
group: policy.open-cluster-management.io
kinds: [OperatorPolicy]
source:
  repository: github.com/open-cluster-management-io/config-policy-controller
  commit: ecf24b4086f3
  function: >-
    controllers/operatorpolicy_status.go updateStatus, calculateComplianceCondition
workloads: none
states:
  - state: ready
    when: status.compliant == 'Compliant'
  # The spec also counts as invalid until the operator's namespace exists and a catalog offers its package.
  - state: failing
    when: condition('ValidPolicySpec').status == 'False'
    longWindow: true
  - state: progressing
    when: condition('Compliant').status == 'False'
---
# A CertificatePolicy only inspects certificates, at intervals. It records no generation.
group: policy.open-cluster-management.io
kinds: [CertificatePolicy]
source:
  repository: github.com/stolostron/cert-policy-controller
  commit: 6077229402cb
  function: >-
    controllers/certificatepolicy_controller.go checkComplianceBasedOnDetails
workloads: none
states:
  - state: ready
    when: status.compliant == 'Compliant'
  # Another controller may be renewing the certificate.
  - state: failing
    when: status.compliant == 'NonCompliant'
    message: >-
      status.compliancyDetails.map(name, status.compliancyDetails[name])
      .filter(d, d.?nonCompliantCertificates.orValue(0) > 0).map(d, d.message).join('; ')
    longWindow: true
---
# A ManagedCluster is ready when the hub has accepted it and its agent answers. The agent may be installed much later.
group: cluster.open-cluster-management.io
kinds: [ManagedCluster]
source:
  repository: github.com/open-cluster-management-io/ocm
  commit: 00f84c32b03b
  function: >-
    pkg/registration/hub/managedcluster/controller.go sync; pkg/registration/spoke/managedcluster/{joining,available}_reconcile.go
workloads: none
states:
  - state: ready
    when: >-
      condition('HubAcceptedManagedCluster').status == 'True' &&
      condition('ManagedClusterJoined').status == 'True' &&
      condition('ManagedClusterConditionAvailable').status == 'True'
---
# A Placement is unsatisfied until enough clusters have joined, so that is no failure.
group: cluster.open-cluster-management.io
kinds: [Placement]
source:
  repository: github.com/open-cluster-management-io/ocm
  commit: 00f84c32b03b
  function: >-
    pkg/placement/controllers/scheduling/scheduling_controller.go newSatisfiedCondition, newMisconfiguredCondition
workloads: none
states:
  - state: failing
    when: condition('PlacementMisconfigured').status == 'True'
  - state: ready
    when: condition('PlacementSatisfied').status == 'True'
---
# A ManifestWork is ready when its objects have been applied to the managed cluster. Limit: Available means only that
# they exist there.
group: work.open-cluster-management.io
kinds: [ManifestWork]
source:
  repository: github.com/open-cluster-management-io/ocm
  commit: 00f84c32b03b
  function: >-
    pkg/work/spoke/controllers/manifestcontroller/manifestwork_reconciler.go reconcile
workloads: none
states:
  # A namespace or CRD that it needs may be applied a moment later.
  - state: failing
    when: condition('Applied').status == 'False'
    message: >-
      status.resourceStatus.manifests.map(m, m.conditions.filter(c, c.type == 'Applied' && c.status == 'False')
      .map(c, c.message).join('; ')).filter(m, m != '').join('; ')
    longWindow: true
  # Condition rules in its spec may add these.
  - state: progressing
    when: >-
      condition('Progressing').status == 'True' || condition('Degraded').status == 'True' ||
      condition('Complete').status == 'False'
  - state: ready
    when: condition('Applied').status == 'True' && condition('Available').status == 'True'
