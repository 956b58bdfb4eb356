# Object bucket claims, as Rook and NooBaa serve them: https://github.com/kube-object-storage/lib-bucket-provisioner
#
# A claim is Bound when its bucket, Secret and ConfigMap exist. It stays Pending after an error.
group: objectbucket.io
kinds: [ObjectBucketClaim]
source:
  repository: github.com/kube-object-storage/lib-bucket-provisioner
  commit: "5164e3746489"
  function: pkg/provisioner/controller.go syncHandler
workloads: none
states:
  - state: ready
    when: status.phase == 'Bound'
