# JobSet: https://github.com/kubernetes-sigs/jobset
#
# A JobSet is ready when it has completed. It restarts failed Jobs up to the limit of its failure policy.
group: jobset.x-k8s.io
kinds: [JobSet]
source:
  repository: github.com/kubernetes-sigs/jobset
  commit: 08dfbdfd6827
  function: pkg/controllers/jobset_controller.go setJobSetCompletedCondition
workloads: none
states:
  - state: failed
    when: condition('Failed').status == 'True'
  - state: ready
    when: condition('Completed').status == 'True'
  - state: suspended
    when: condition('Suspended').status == 'True'
