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
      # The local cluster runs no containers: this tells its node what the command would do.
      annotations: {scenario.test/exit-code: "3"}
    spec:
      containers:
        - name: app
          image: busybox:1.37
          command: [sh, -c, 'echo "FATAL: DATABASE_URL is not set"; exit 3']
          readinessProbe:
            tcpSocket: {port: 8080}
