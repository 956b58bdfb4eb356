apiVersion: v1
kind: Namespace
metadata:
  name: shop
---
apiVersion: shop.example.com/v1
kind: Coupon
metadata: {name: welcome, namespace: shop}
spec:
  percent: 10
---
apiVersion: v1
kind: Service
metadata: {name: web, namespace: shop}
spec:
  selector: {app: web}
  ports: [{port: 80, targetPort: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  replicas: 3
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: app
          image: busybox:1.36
          command: [httpd, -f, -p, "8080"]
          readinessProbe:
            tcpSocket: {port: 8080}
