apiVersion: v1
kind: Service
metadata:
  name: front
  labels: {exposed: "true"}
spec:
  type: LoadBalancer
  selector: {app: web}
  ports: [{port: 80}]
