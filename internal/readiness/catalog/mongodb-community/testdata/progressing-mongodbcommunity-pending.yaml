apiVersion: mongodbcommunity.mongodb.com/v1
kind: MongoDBCommunity
metadata:
  name: example
  namespace: default
  generation: 1
status:
  phase: Pending
  message: the members are starting
