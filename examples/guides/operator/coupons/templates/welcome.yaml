apiVersion: shop.example.com/v1
kind: Coupon
metadata:
  name: welcome
spec:
  percent: 10
