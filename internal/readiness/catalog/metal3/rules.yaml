# Metal3 Bare Metal Operator: https://github.com/metal3-io/baremetal-operator
#
# A host is ready when it is provisioned with the image that its spec names, or is available and has nothing to
# provision. It records no generation.
group: metal3.io
kinds: [BareMetalHost]
source:
  repository: github.com/metal3-io/baremetal-operator
  commit: 02aa5059e348
  function: >-
    internal/controller/metal3.io/baremetalhost_controller.go setErrorMessage; apis/metal3.io/v1alpha1/baremetalhost_types.go NeedsProvisioning
workloads: none
states:
  - state: suspended
    when: "'baremetalhost.metal3.io/paused' in metadata.annotations || status.operationalStatus == 'detached'"
    message: "'it is paused or detached'"
  # The operator tries again, and the Secret for the BMC may be applied a moment later.
  - state: failing
    when: status.operationalStatus == 'error'
    message: status.errorMessage
    longWindow: true
  - state: progressing
    when: status.operationalStatus == 'servicing'
  - state: ready
    when: status.provisioning.state == 'externally provisioned'
  - state: ready
    when: >-
      status.provisioning.state == 'provisioned' &&
      spec.?image.?url.orValue('') == status.provisioning.?image.?url.orValue('') &&
      spec.?customDeploy.?method.orValue('') == status.provisioning.?customDeploy.?method.orValue('')
  # A host that is not to be online is never provisioned.
  - state: ready
    when: >-
      status.provisioning.state in ['available', 'ready'] &&
      (!spec.?online.orValue(false) || spec.?image.?url.orValue('') == '' && !has(spec.customDeploy))
  - state: progressing
    when: status.provisioning.state != ''
    message: "'its provisioning state is ' + status.provisioning.state"
