apiVersion: trident.netapp.io/v1
kind: TridentOrchestrator
metadata:
  name: example
  generation: 1
status:
  status: Installing
