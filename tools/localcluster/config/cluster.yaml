apiVersion: config.kwok.x-k8s.io/v1alpha1
kind: KwokctlConfiguration
options:
  runtime: binary
  bindAddress: 127.0.0.1
  cacheDir: [[printf "%s/kwokctl-downloads" .CacheDir | printf "%q"]]
  kubeVersion: v[[.KubernetesVersion]]
  kubeAuthorization: true
  kubeAdmission: true
  securePort: true
  disableQPSLimits: true
  etcdPort: [[index .Ports 0]]
  etcdPeerPort: [[index .Ports 1]]
  kubeApiserverPort: [[index .Ports 2]]
  kubeControllerManagerPort: [[index .Ports 3]]
  kubeSchedulerPort: [[index .Ports 4]]
  kwokControllerPort: [[index .Ports 5]]
  etcdBinary: [[printf "%q" .Etcd]]
  kwokControllerBinary: [[printf "%q" .Kwok]]
[[- with .ServerDir]]
  kubeApiserverBinary: "[[.]]/kube-apiserver"
  kubeControllerManagerBinary: "[[.]]/kube-controller-manager"
  kubeSchedulerBinary: "[[.]]/kube-scheduler"
[[- end]]
[[- if .Audit]]
  kubeAuditPolicy: "[[.Dir]]/audit.yaml"
[[- end]]
[[- if .ControlPlaneOnly]]
  components: [etcd, kube-apiserver]
[[- else]]
  enableCRDs: [Logs]
[[- end]]
componentsPatches:
  - name: etcd
    extraArgs:
      - {key: unsafe-no-fsync, value: "true"}
  # Left to itself, the API server looks for an address to advertise, and fails with no network.
  - name: kube-apiserver
    extraArgs:
      - {key: advertise-address, value: 127.0.0.1}
      - {key: endpoint-reconciler-type, value: none}
      - {key: service-cluster-ip-range, value: 10.96.0.0/16}
[[- if not .ControlPlaneOnly]]
  # A leader exits when it cannot renew its lease, as happens while the API server is stopped.
  - name: kube-controller-manager
    extraArgs:
      - {key: leader-elect, value: "false"}
      - {key: flex-volume-plugin-dir, value: "[[.Dir]]/flex"}
  - name: kube-scheduler
    extraArgs:
      - {key: leader-elect, value: "false"}
---
apiVersion: kwok.x-k8s.io/v1alpha1
kind: ClusterLogs
metadata:
  name: running
spec:
  logs:
    - logsFile: "[[.Dir]]/running.txt"
---
[[template "stages.yaml" .]]
[[- end]]
