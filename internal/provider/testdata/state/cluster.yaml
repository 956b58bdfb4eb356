apiVersion: v1
kind: Namespace
metadata: {name: stored}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings, namespace: stored, labels: {app: web}}
data: {mode: safe, region: north}
---
# A later revision than the states have, since a record of the same revision would have a new UID here.
apiVersion: v1
kind: Secret
metadata:
  name: sh.helm.release.v1.shop.v2
  namespace: stored
  labels: {owner: helm, name: shop, status: deployed, version: "2"}
type: helm.sh/release.v1
stringData:
  release: eyJuYW1lIjoic2hvcCIsIm5hbWVzcGFjZSI6InN0b3JlZCIsInZlcnNpb24iOjIsImluZm8iOnsic3RhdHVzIjoiZGVwbG95ZWQifSwibWFuaWZlc3QiOiJ7YXBpVmVyc2lvbjogdjEsIGtpbmQ6IENvbmZpZ01hcCwgbWV0YWRhdGE6IHtuYW1lOiBzZXR0aW5nc319In0=
