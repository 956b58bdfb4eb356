# The Helm controller of K3s and RKE2: https://github.com/k3s-io/helm-controller
#
# The status says only which Job runs Helm, so a chart is judged with that Job.
group: helm.cattle.io
kinds: [HelmChart]
source:
  repository: github.com/k3s-io/helm-controller
  commit: 21a911f86f91
  function: pkg/controllers/chart/chart.go OnChange
workloads:
  list: "[{'group': 'batch', 'kind': 'Job', 'namespace': metadata.namespace, 'name': status.jobName}]"
states:
  # A Secret with its values may be created a moment later.
  - state: failing
    when: condition('Failed').status == 'True'
    longWindow: true
  - state: ready
    when: status.jobName != ''
    message: "'the Job ' + status.jobName + ' installs it'"
