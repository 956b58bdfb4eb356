apiVersion: v1
kind: Namespace
metadata: {name: stored}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings, namespace: stored, labels: {app: web}}
data: {mode: safe, region: north}
