# Jenkins Operator: https://github.com/jenkinsci/kubernetes-operator
#
# A Jenkins is ready when the user's configuration has been applied. The operator clears the status when it makes a
# new pod, and reports no error there.
group: jenkins.io
kinds: [Jenkins]
source:
  repository: github.com/jenkinsci/kubernetes-operator
  commit: ce17cbd36bde
  function: internal/controller/jenkins_controller.go reconcile
workloads: owned
states:
  - state: ready
    when: status.userConfigurationCompletedTime != ''
  - state: progressing
    when: has(status.provisionStartTime)
    message: "'the operator has not finished configuring it'"
