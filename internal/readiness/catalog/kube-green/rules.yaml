# kube-green: https://github.com/kube-green/kube-green
#
# A SleepInfo gets no status until its schedule first fires, which may be days away.
group: kube-green.com
kinds: [SleepInfo]
source:
  repository: github.com/kube-green/kube-green
  commit: "1045c7062173"
  function: internal/controller/sleepinfo/sleepinfo_controller.go Reconcile
workloads: none
states:
  - state: ready
