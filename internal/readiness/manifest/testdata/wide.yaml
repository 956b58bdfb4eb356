# Many kinds, with values spelt in ways that the API server does not keep.
# Apply wide-crds.yaml first. Nothing here starts a pod or intercepts a request.
---
apiVersion: v1
kind: Namespace
metadata:
  name: wide-manifest
  creationTimestamp: null
  labels: {example.com/empty: ""}
spec: {}
status: {}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: web, namespace: wide-manifest, annotations: null}
automountServiceAccountToken: no
imagePullSecrets: [{name: registry}]
secrets: []
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings, namespace: wide-manifest}
data:
  empty: ""
  released: 2024-02-29
  greeting: こんにちは, мир, مرحبا 🌍
  alert.tmpl: "{{ $labels.instance }} is down"
  nested.yaml: |
    ---
    a: 1
    ...
binaryData:
  blob: |
    AAEC
    AwQF
---
apiVersion: v1
kind: Secret
metadata: {name: credentials, namespace: wide-manifest}
type: ""
data: {user: YWRtaW4=, password: b3ZlcnJpZGRlbg==, blank: ""}
stringData: {password: not-a-real-password, also-blank: ""}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: wide-manifest
  labels: &web {app.kubernetes.io/name: web}
spec:
  replicas: 0
  paused: false
  minReadySeconds: 0
  strategy: {type: "", rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
  selector: {matchLabels: *web}
  template:
    metadata:
      creationTimestamp: null
      annotations: {}
      labels: {<<: *web, tier: front}
    spec:
      serviceAccount: web
      hostNetwork: false
      dnsPolicy: ""
      schedulerName: ""
      priorityClassName: ""
      terminationGracePeriodSeconds: 0
      nodeSelector: {}
      affinity: {}
      securityContext: {runAsUser: 0, supplementalGroups: [20, 10]}
      imagePullSecrets: []
      tolerations:
        - {operator: Exists, key: "", effect: NoSchedule}
        - {key: example.com/spot, operator: Equal, value: "", effect: NoExecute, tolerationSeconds: 0}
      topologySpreadConstraints:
        - {maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway, labelSelector: {}}
      initContainers:
        - name: prepare
          image: example.com/web:1
          command: [sh, -c, ""]
          args: []
          resources: {}
      containers:
        - name: app
          image: example.com/web:1
          imagePullPolicy: ""
          args: [--port, "8080", --verbose, --verbose]
          tty: off
          ports:
            - {name: dns-udp, containerPort: 53, protocol: UDP}
            - {name: dns-tcp, containerPort: 53}
            - {name: http, containerPort: 0x1F90, hostPort: 0, protocol: ""}
          envFrom:
            - configMapRef: {name: settings, optional: false}
            - secretRef: {name: credentials}
              prefix: ""
          env:
            - {name: EMPTY, value: ""}
            - {name: UNSET, value: null}
            - {name: POD, valueFrom: {fieldRef: {apiVersion: "", fieldPath: metadata.name}}}
            - {name: MEMORY, valueFrom: {resourceFieldRef: {resource: limits.memory, divisor: 1024Ki}}}
          resources:
            requests: {cpu: 0.5, memory: 0.1Gi, ephemeral-storage: 1e9}
            limits: {cpu: 2000m, memory: 1024Mi, ephemeral-storage: "2000000000"}
          readinessProbe:
            httpGet: {port: http, path: "", scheme: ""}
            initialDelaySeconds: 0
            timeoutSeconds: 0
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL], add: []}
          volumeMounts:
            - {name: settings, mountPath: /etc/web, readOnly: false, subPath: ""}
            - {name: settings, mountPath: /etc/again}
            - {name: scratch, mountPath: /tmp}
      volumes:
        - {name: settings, configMap: {name: settings, defaultMode: 0440, items: []}}
        - {name: scratch, emptyDir: {medium: "", sizeLimit: 0.5Gi}}
        - {name: cache, emptyDir: {}}
        - {name: bare, emptyDir: null}
        - name: token
          projected:
            sources:
              - serviceAccountToken: {path: token}
              - downwardAPI: {items: [{path: name, fieldRef: {fieldPath: metadata.name}}]}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: store, namespace: wide-manifest}
spec:
  replicas: 0
  serviceName: store
  podManagementPolicy: ""
  updateStrategy: {}
  selector:
    matchExpressions: [{key: app, operator: In, values: [store, cache]}]
  template:
    metadata: {labels: {app: store}}
    spec:
      serviceAccountName: web
      serviceAccount: overruled
      containers:
        - name: store
          image: example.com/store
          resources: {requests: {cpu: 0.0001, memory: 0}}
  volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: data, creationTimestamp: null}
      spec:
        accessModes: [ReadWriteOnce]
        storageClassName: ""
        resources: {requests: {storage: 1.5Gi}}
      status: {}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent, namespace: wide-manifest}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      nodeSelector: {wide.example.com/no-node-has-this: "true"}
      containers: [{name: agent, image: "example.com/agent:1", env: null}]
      volumes: [{name: logs, hostPath: {path: /var/log, type: ""}}]
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: report, namespace: wide-manifest}
spec:
  schedule: 0 3 * * *
  suspend: yes
  concurrencyPolicy: ""
  failedJobsHistoryLimit: 0
  jobTemplate:
    metadata: {creationTimestamp: null}
    spec:
      backoffLimit: 0
      template:
        spec:
          restartPolicy: Never
          containers: [{name: report, image: "example.com/report:1"}]
---
apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: Service
    metadata: {name: web, namespace: wide-manifest}
    spec:
      type: ""
      clusterIP: ""
      sessionAffinity: ""
      externalIPs: []
      publishNotReadyAddresses: false
      selector: {app.kubernetes.io/name: web}
      ports:
        - {name: dns-tcp, port: 53, targetPort: 0}
        - {name: dns-udp, port: 53, protocol: UDP, nodePort: null}
        - {name: https, port: 443, targetPort: http}
  - apiVersion: v1
    kind: Service
    metadata: {name: store, namespace: wide-manifest}
    spec: {clusterIP: None, selector: {app: store}, ports: []}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web, namespace: wide-manifest}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  maxReplicas: 3
  metrics:
    - {type: Resource, resource: {name: memory, target: {type: AverageValue, averageValue: 0.5Gi}}}
    - {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 70}}}
    - {type: Pods, pods: {metric: {name: queue}, target: {type: AverageValue, averageValue: 1000}}}
  behavior: {scaleDown: {stabilizationWindowSeconds: 0}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web, namespace: wide-manifest}
spec: {maxUnavailable: 0, selector: {matchLabels: {app.kubernetes.io/name: web}}}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: web, namespace: wide-manifest}
spec:
  podSelector: {}
  egress: [{}]
  ingress:
    - from: [{namespaceSelector: {}}, {ipBlock: {cidr: 192.0.2.0/24, except: []}}]
      ports: [{port: 443}, {port: 53, protocol: UDP}]
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: limits, namespace: wide-manifest}
spec: {hard: {pods: 1000, requests.cpu: 1.50, requests.memory: 2048Mi}}
---
apiVersion: v1
kind: LimitRange
metadata: {name: defaults, namespace: wide-manifest}
spec: {limits: [{type: Container, max: {cpu: 4.0, memory: 4096Mi}}]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: wide-manifest-all, namespace: wide-manifest}
aggregationRule:
  clusterRoleSelectors: [{matchLabels: {wide.example.com/aggregate: "true"}}]
rules: []
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: wide-manifest-read, labels: {wide.example.com/aggregate: "true"}}
rules:
  - {apiGroups: [wide.example.com], resources: [looms], verbs: [watch, get, list], resourceNames: []}
  - {apiGroups: [""], resources: [configmaps], verbs: [get], resourceNames: [settings]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: web, namespace: wide-manifest}
roleRef: {apiGroup: "", kind: ClusterRole, name: wide-manifest-read}
subjects:
  - {apiGroup: "", kind: ServiceAccount, name: web, namespace: wide-manifest}
  - {apiGroup: "", kind: User, name: wide-manifest-user}
  - {kind: Group, name: wide-manifest-group}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: wide-manifest}
webhooks:
  - name: looms.wide.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Ignore
    namespaceSelector: {}
    objectSelector: {matchLabels: {wide.example.com/no-object-has-this: "true"}}
    clientConfig:
      caBundle: ""
      service: {name: web, namespace: wide-manifest, path: /validate}
    rules:
      - {apiGroups: [wide.example.com], apiVersions: [v1], operations: [UPDATE, CREATE], resources: [looms]}
---
apiVersion: wide.example.com/v1
kind: Loom
metadata: {name: first, namespace: wide-manifest, labels: {}}
spec:
  threads: 1_000
  tension: 2.0
  pattern: twill
  paused: false
  since: 2024-02-29T12:00:00Z
  width: 90
  finish: {}
  tags: {}
  treadles: [1, 2, 1, 0]
  yarns: [{name: warp}, {name: weft, ply: 3}]
  template:
    spec:
      containers:
        - name: shuttle
          image: example.com/shuttle:1
          resources: {requests: {cpu: 0.25}}
