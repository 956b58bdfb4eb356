# Keycloak Operator: https://github.com/keycloak/keycloak
#
# A Keycloak is ready when its pods are ready and no update is rolling. Warnings are written into the message of
# HasErrors=False.
group: k8s.keycloak.org
kinds: [Keycloak]
source:
  repository: github.com/keycloak/keycloak
  commit: 091ec956bb27
  function: >-
    operator/src/main/java/org/keycloak/operator/crds/v2alpha1/deployment/KeycloakStatusAggregator.java build
workloads: owned
states:
  # A pod restarts while its database starts, which counts as an error.
  - state: failing
    when: condition('HasErrors').status == 'True'
    longWindow: true
  - state: ready
    when: condition('Ready').status == 'True' && condition('RollingUpdate').?status.orValue('') != 'True'
---
# A realm is imported once, by a Job.
group: k8s.keycloak.org
kinds: [KeycloakRealmImport]
source:
  repository: github.com/keycloak/keycloak
  commit: 8302a2953250
  function: >-
    operator/src/main/java/org/keycloak/operator/controllers/KeycloakRealmImportController.java reconcile (and updateStatus in later versions of that file)
workloads: none
states:
  - state: ready
    when: condition('Done').status == 'True'
  # Waiting for Keycloak to start is reported as an error.
  - state: progressing
    when: condition('HasErrors').message.matches('not yet ready|waiting for it')
  # One failed pod counts as an error, though the Job tries again.
  - state: failing
    when: condition('HasErrors').status == 'True'
    longWindow: true
