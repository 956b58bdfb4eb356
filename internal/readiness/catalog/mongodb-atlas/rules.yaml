# MongoDB Atlas Kubernetes Operator: https://github.com/mongodb/mongodb-atlas-kubernetes
#
# Ready has no reason. The cause is in another condition, which is False while Atlas works too, so only its reason
# tells a failure.
group: atlas.mongodb.com
kinds:
  - AtlasDeployment
  - AtlasCustomRole
  - AtlasDatabaseUser
  - AtlasDataFederation
  - AtlasFederatedAuth
  - AtlasIPAccessList
  - AtlasNetworkContainer
  - AtlasNetworkPeering
  - AtlasPrivateEndpoint
  - AtlasProject
source:
  repository: github.com/mongodb/mongodb-atlas-kubernetes
  commit: 3fb4fa5d93d4
  function: >-
    internal/controller/workflow/context.go SetConditionFromResult; internal/controller/workflow/reason.go
workloads: none
states:
  - state: ready
    when: condition('Ready').status == 'True'
  # A user says this until its deployments are up.
  - state: progressing
    when: status.conditions.exists(c, c.reason == 'DatabaseUserConnectionSecretsNotCreated')
    message: "'it waits for a deployment'"
  # Calls to Atlas also fail until the project exists.
  - state: failing
    when: >-
      status.conditions.exists(c, c.status == 'False' &&
      c.reason.matches('NotCreated|NotUpdated|Invalid|Failed|Error|Unsupported|Expired|APIAccessNotConfigured'))
    message: status.conditions.filter(c, c.status == 'False' && has(c.message)).map(c, c.message).join('; ')
    longWindow: true
---
# These are only read by the deployments that refer to them, and get a status only then.
group: atlas.mongodb.com
kinds: [AtlasBackupSchedule, AtlasBackupPolicy]
source:
  repository: github.com/mongodb/mongodb-atlas-kubernetes
  commit: 3fb4fa5d93d4
  function: internal/controller/atlasdeployment/backup.go
workloads: none
observedGeneration: ignored
states:
  - state: ready
