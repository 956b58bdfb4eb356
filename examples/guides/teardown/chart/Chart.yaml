apiVersion: v2
name: front
version: 1.0.0
