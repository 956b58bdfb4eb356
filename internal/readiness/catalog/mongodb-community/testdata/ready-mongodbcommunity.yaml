apiVersion: mongodbcommunity.mongodb.com/v1
kind: MongoDBCommunity
metadata:
  name: example
  namespace: default
  generation: 1
spec:
  members: 3
  version: 8.0.4
status:
  phase: Running
  currentMongoDBMembers: 3
  version: 8.0.4
