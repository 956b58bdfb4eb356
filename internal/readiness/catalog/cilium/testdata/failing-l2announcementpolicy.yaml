apiVersion: cilium.io/v2alpha1
kind: CiliumL2AnnouncementPolicy
metadata:
  name: example
  generation: 1
status:
  conditions:
    - type: io.cilium/bad-interface-regex
      status: 'True'
      reason: error
      message: the pattern cannot be parsed
