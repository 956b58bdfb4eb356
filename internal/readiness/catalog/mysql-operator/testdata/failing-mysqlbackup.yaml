apiVersion: mysql.oracle.com/v2
kind: MySQLBackup
metadata:
  name: example
  namespace: default
  generation: 1
status:
  status: Error
  message: the bucket was not found
