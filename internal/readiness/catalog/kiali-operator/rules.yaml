# Kiali Operator: https://github.com/kiali/kiali-operator
#
# The conditions are those of the Operator SDK's Ansible runner, and only mean that the playbook ran. The Deployment
# has no owner and may be in another namespace, so it is taken from the status.
group: kiali.io
kinds: [Kiali]
source:
  repository: github.com/kiali/kiali-operator
  commit: f64e75ebeb2e
  function: >-
    roles/default/kiali-deploy/tasks/main.yml (and markDone in operator-framework/ansible-operator-plugins)
workloads:
  list: >-
    string(status.deployment.?remoteClusterResourcesOnly.orValue(false)).lowerAscii() == 'true' ? [] : [{
    'group': 'apps', 'kind': 'Deployment',
    'namespace': status.deployment.namespace, 'name': status.deployment.instanceName
    }]
states:
  - state: ready
    when: condition('Running').status == 'True' && condition('Running').reason == 'Successful'
  # The Failure of one run stays while the next run, which takes a while, goes on.
  - state: failing
    when: condition('Failure').status == 'True'
    longWindow: true
