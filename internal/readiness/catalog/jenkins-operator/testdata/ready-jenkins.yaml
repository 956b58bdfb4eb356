apiVersion: jenkins.io/v1alpha2
kind: Jenkins
metadata:
  name: example
  namespace: default
  generation: 1
status:
  provisionStartTime: '2026-01-01T00:00:00Z'
  userConfigurationCompletedTime: '2026-01-01T00:03:00Z'
