# kwok Stages that report pods as a kubelet would. A pod starts and stays ready, unless its first
# container's image is malformed, is in a registry under ".invalid", or the pod has some of these
# annotations, each prefixed with "scenario.test/":
#
#   exit-code       The first container exits with this code, and restartPolicy decides the rest
#   run-seconds     It runs for this long before each exit, and not for an instant
#   crashes         It exits only this many times, and then stays up
#   init            It is the first init container that keeps exiting, at once
#   ready-seconds   The readiness probe passes this long after the start, or "never"
#   missing-secret  The container cannot be created without this Secret, until the annotation goes
#   log-file        The path of its log, in the CRI format; by default crashed.txt
#
# next.jq chooses the Stage and its delay, and status.tmpl holds the parts that Stages share.
apiVersion: kwok.x-k8s.io/v1alpha1
kind: Stage
metadata:
  name: node-ready
spec:
  resourceRef: {apiGroup: v1, kind: Node}
  selector:
    matchExpressions:
      - jq:
          key: 'any(.status.conditions[]?; .type == "Ready" and .status == "True") | tostring'
          operator: In
          values: ["false"]
      # Other nodes belong to the test that made them.
      - jq: {key: .metadata.name, operator: In, values: [node]}
  steps:
    - patch:
        subresource: status
        root: status
        template: |
          conditions:
          {{ range NodeConditions }}
          - {{ merge (dict "lastHeartbeatTime" Now "lastTransitionTime" Now) . | toJson }}
          {{ end }}
          addresses: [{type: InternalIP, address: 127.0.0.1}]
          daemonEndpoints: {kubeletEndpoint: {Port: {{ NodePort }} } }
          capacity: {cpu: 1k, memory: 1Ti, pods: 1M}
          allocatable: {cpu: 1k, memory: 1Ti, pods: 1M}

[[template "stage" "create"]]
    [[template "patch"]]
          {{ $state = dict "waiting" (dict "reason" (ternary "PodInitializing" "ContainerCreating" $init)) }}
          [[template "end patch"]]

[[template "stage" "run"]]
    [[template "patch"]]
          [[include "start" 10]]
          {{ $state = dict "running" (dict "startedAt" $now) }}
          {{ $ready = not (hasKey $asked "scenario.test/ready-seconds") }}
          [[template "end patch"]]

[[template "stage" "pass-probe"]]
    [[template "patch"]]
          {{ $ready = true }}
          [[template "end patch"]]

[[template "stage" "fail-probe"]]
    - event: {type: Warning, reason: Unhealthy, message: "Readiness probe failed: "}

[[template "stage" "exit"]]
    - apply:
        template: |
          {{ $crashed := ne (index .metadata.annotations "scenario.test/exit-code") "0" }}
          {{ $log := get .metadata.annotations "scenario.test/log-file" | default (ternary "[[.Dir]]/crashed.txt" "[[.Dir]]/running.txt" $crashed) }}
          apiVersion: kwok.x-k8s.io/v1alpha1
          kind: Logs
          metadata:
            name: {{ Quote .metadata.name }}
            namespace: {{ Quote .metadata.namespace }}
          spec:
            logs:
              - logsFile: {{ Quote $log }}
                previousLogsFile: {{ Quote $log }}
    [[template "patch"]]
          [[include "start" 10]]
          {{ $code := get $asked "scenario.test/exit-code" | int }}
          {{ $reason := ternary "Completed" "Error" (eq $code 0) }}
          {{ $state = dict "terminated" (dict "exitCode" $code "reason" $reason "startedAt" (dig "running" "startedAt" $now $state) "finishedAt" $now) }}
          {{ if and (eq $code 0) (ne .spec.restartPolicy "Always") }}
          {{ $phase = "Succeeded" }}
          {{ else if eq .spec.restartPolicy "Never" }}
          {{ $phase = "Failed" }}
          {{ end }}
          [[template "end patch"]]

[[template "stage" "back-off"]]
    - event: {type: Warning, reason: BackOff, message: Back-off restarting failed container}
    [[template "patch"]]
          {{ $last = $state }}
          {{ $wait := index (list "10s" "20s" "40s" "1m20s" "2m40s" "5m0s") (min (sub $restarts 1) 5) }}
          {{ $message := printf "back-off %s restarting failed container=%s pod=%s_%s(%s)" $wait $spec.name .metadata.name .metadata.namespace .metadata.uid }}
          {{ $state = dict "waiting" (dict "reason" "CrashLoopBackOff" "message" $message) }}
          [[template "end patch"]]

[[template "stage" "pull"]]
    - event: {type: Warning, reason: Failed, message: "Error: ErrImagePull"}
    [[template "patch"]]
          {{ $message := printf "failed to pull and unpack image %q: failed to resolve reference %[1]q: failed to do request: dial tcp: lookup %s: no such host" $spec.image (splitList "/" $spec.image | first) }}
          {{ $state = dict "waiting" (dict "reason" "ErrImagePull" "message" $message) }}
          [[template "end patch"]]

[[template "stage" "pull-back-off"]]
    - event: {type: Warning, reason: Failed, message: "Error: ImagePullBackOff"}
    [[template "patch"]]
          {{ $message := printf "Back-off pulling image %q: ErrImagePull: %s" $spec.image $state.waiting.message }}
          {{ $state = dict "waiting" (dict "reason" "ImagePullBackOff" "message" $message) }}
          [[template "end patch"]]

[[template "stage" "reject-image"]]
    - event: {type: Warning, reason: Failed, message: "Error: InvalidImageName"}
    [[template "patch"]]
          {{ $message := printf "Failed to apply default image tag %q: couldn't parse image name %[1]q: invalid reference format" $spec.image }}
          {{ $state = dict "waiting" (dict "reason" "InvalidImageName" "message" $message) }}
          [[template "end patch"]]

[[template "stage" "miss-secret"]]
    - event: {type: Warning, reason: Failed, message: "Error: secret not found"}
    [[template "patch"]]
          {{ $message := printf "secret %q not found" (get $asked "scenario.test/missing-secret") }}
          {{ $state = dict "waiting" (dict "reason" "CreateContainerConfigError" "message" $message) }}
          [[template "end patch"]]

[[template "stage" "delete"]]
    - delete: true
