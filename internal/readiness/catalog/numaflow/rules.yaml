# Numaflow: https://github.com/numaproj/numaflow
#
# A Pipeline says Running once its objects are written. Its other conditions are False while pods start. The pods
# belong to its vertices, so they are found by label.
group: numaflow.numaproj.io
kinds: [Pipeline]
source:
  repository: github.com/numaproj/numaflow
  commit: 63ba4e8c8692
  function: pkg/reconciler/pipeline/controller.go reconcile
workloads:
  selector: >-
    'numaflow.numaproj.io/pipeline-name=' + metadata.name + ',app.kubernetes.io/component in (vertex,daemon)'
states:
  # Numaplane (github.com/numaproj/numaplane) records a failed upgrade in a label, and leaves the status alone.
  - state: failing
    when: metadata.labels['numaplane.numaproj.io/progressive-result-state'] == 'failed'
    message: "'Numaplane has marked its progressive upgrade as failed'"
  - state: suspended
    when: status.phase == 'Paused'
  # The phase is Failed for as long as the buffer service is starting.
  - state: progressing
    when: status.message.matches('isbsvc not (healthy|ready)')
    message: status.message
  - state: failing
    when: status.phase == 'Failed'
    message: status.message
    longWindow: true
  - state: ready
    when: status.phase == 'Running' && status.conditions.all(c, c.status == 'True')
  - state: progressing
    when: status.conditions.exists(c, c.status == 'False')
    message: status.conditions.filter(c, c.status == 'False').map(c, c.type + ' is False (' + c.message + ')').join('; ')
---
# These say Running once their objects are written. Their other conditions are False while pods start.
group: numaflow.numaproj.io
kinds: [InterStepBufferService, MonoVertex]
source:
  repository: github.com/numaproj/numaflow
  commit: 63ba4e8c8692
  function: >-
    pkg/apis/numaflow/v1alpha1/isbsvc_types.go MarkDeployFailed, MarkChildrenResourceUnHealthy; pkg/apis/numaflow/v1alpha1/mono_vertex_types.go MarkDeployFailed
workloads: owned
states:
  # Numaplane (github.com/numaproj/numaplane) records a failed upgrade in a label, and leaves the status alone.
  - state: failing
    when: metadata.labels['numaplane.numaproj.io/progressive-result-state'] == 'failed'
    message: "'Numaplane has marked its progressive upgrade as failed'"
  - state: suspended
    when: status.phase == 'Paused'
  - state: failing
    when: status.phase == 'Failed'
    message: status.message
    longWindow: true
  - state: ready
    when: status.phase == 'Running' && status.conditions.all(c, c.status == 'True')
  - state: progressing
    when: status.conditions.exists(c, c.status == 'False')
    message: status.conditions.filter(c, c.status == 'False').map(c, c.type + ' is False (' + c.message + ')').join('; ')
