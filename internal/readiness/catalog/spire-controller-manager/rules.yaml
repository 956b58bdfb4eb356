# SPIRE Controller Manager: https://github.com/spiffe/spire-controller-manager
#
# A ClusterSPIFFEID has only counts, which are not written while they are all zero, as when it selects no namespace.
# So one with no status is ready.
group: spire.spiffe.io
kinds: [ClusterSPIFFEID]
source:
  repository: github.com/spiffe/spire-controller-manager
  commit: 430567cc024f
  function: pkg/spireentry/reconciler.go reconcile
workloads: none
states:
  - state: failing
    when: status.stats.podEntryRenderFailures > 0
    message: "'its templates could not be rendered for ' + string(status.stats.podEntryRenderFailures) + ' pods'"
  - state: failing
    when: status.stats.entryFailures > 0
    message: "string(status.stats.entryFailures) + ' entries could not be written to the SPIRE server'"
    longWindow: true
  - state: ready
---
# A ClusterStaticEntry says set only after the pass that created its entry, and not after the next. So an entry that
# was written earlier cannot be told from one that the server refused. A spec that never rendered has no status.
group: spire.spiffe.io
kinds: [ClusterStaticEntry]
source:
  repository: github.com/spiffe/spire-controller-manager
  commit: 430567cc024f
  function: pkg/spireentry/reconciler.go reconcile; pkg/spireentry/by.go
workloads: none
states:
  - state: failing
    when: status.masked == true
    message: "'another resource declares the same entry, and takes precedence'"
  - state: failing
    when: status.rendered == false
    message: "'no entry can be made from its spec'"
  - state: ready
    when: status.rendered == true
    warning: "status.set ? '' : 'its status does not tell whether the SPIRE server has its entry'"
---
# A ClusterFederatedTrustDomain gets no status.
group: spire.spiffe.io
kinds: [ClusterFederatedTrustDomain]
source:
  repository: github.com/spiffe/spire-controller-manager
  commit: 430567cc024f
  function: api/v1alpha1/clusterfederatedtrustdomain_types.go ClusterFederatedTrustDomainStatus (empty)
workloads: none
states:
  - state: ready
