apiVersion: v2
name: coupons
version: 1.0.0
