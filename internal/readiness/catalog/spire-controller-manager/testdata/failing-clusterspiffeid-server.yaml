apiVersion: spire.spiffe.io/v1alpha1
kind: ClusterSPIFFEID
metadata:
  name: example
  generation: 1
status:
  stats:
    podsSelected: 2
    entryFailures: 2
    podEntryRenderFailures: 0
