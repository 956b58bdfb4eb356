# The kind of the custom resources in wide.yaml, written as generators write them.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: looms.wide.example.com
  creationTimestamp: null
  annotations: {}
spec:
  group: wide.example.com
  scope: Namespaced
  preserveUnknownFields: false
  names: {kind: Loom, plural: looms, singular: "", shortNames: []}
  versions:
    - name: v1
      served: true
      storage: true
      deprecated: false
      subresources: {}
      additionalPrinterColumns:
        - {name: Threads, type: integer, jsonPath: .spec.threads, priority: 0, description: ""}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
      schema:
        openAPIV3Schema:
          type: object
          required: []
          properties:
            apiVersion: {type: string}
            kind: {type: string}
            metadata: {type: object}
            spec:
              type: object
              nullable: false
              required: [threads, pattern]
              x-kubernetes-validations:
                - rule: self.threads >= 0 || self.pattern == "plain"
                  message: Only a plain pattern needs no threads.
              properties:
                threads: {type: integer, format: int64, minimum: 0, maximum: 9007199254740993, exclusiveMinimum: false}
                tension: {type: number, default: 1.0, maximum: 2.50}
                pattern: {type: string, enum: [plain, twill, =, ""]}
                paused: {type: boolean, default: false}
                since: {type: string}
                width:
                  anyOf: [{type: integer}, {type: string}]
                  x-kubernetes-int-or-string: true
                finish: {type: object, default: {}, properties: {wash: {type: boolean, default: true}}}
                yarns:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string}
                      ply: {type: integer, default: 2}
                treadles: {type: array, items: {type: integer}}
                tags: {type: object, additionalProperties: {type: string}}
                template: {type: object, x-kubernetes-preserve-unknown-fields: true}
status:
  acceptedNames: {kind: "", plural: ""}
  conditions: []
  storedVersions: []
