# Each schema keyword, and each place where the server publishes more than it stores.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: wides.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Wide, plural: wides, shortNames: [wde], categories: [all]}
  versions:
    - {name: v1alpha1, served: false, storage: false, schema: {openAPIV3Schema: {type: object}}}
    - {name: v1beta1, served: true, storage: false, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
        scale: {specReplicasPath: .spec.count, statusReplicasPath: .status.count}
      schema:
        openAPIV3Schema:
          type: object
          description: "First edition. <Markup> & \"quotes\",\n\tand ü."
          required: [spec, metadata]
          properties:
            apiVersion: {type: string, description: Replaced by the server.}
            kind: {type: string}
            metadata: {type: object, properties: {name: {type: string, maxLength: 20}}}
            status: {type: object, default: {count: 0}, properties: {count: {type: integer}}}
            spec:
              type: object
              title: Spec
              externalDocs: {url: "https://example.com"}
              example: {count: 1}
              minProperties: 1
              maxProperties: 40
              x-kubernetes-validations:
                - {rule: "!has(self.count) || self.count < 9", message: too many, reason: FieldValueForbidden, fieldPath: .count}
                - {rule: "true", messageExpression: "'no'"}
              oneOf: [{required: [count]}, {required: [ratio], not: {required: [flag]}}]
              anyOf: [{properties: {count: {minimum: 1}}}, {properties: {word: {enum: [a]}}}]
              properties:
                count: {type: integer, format: int64, minimum: 0, default: 9007199254740993}
                large: {type: integer, maximum: 9223372036854775807}
                ratio: {type: number, minimum: -0.5, exclusiveMinimum: true, maximum: 1e30, multipleOf: 0.25}
                whole: {type: number, default: 1.0}
                flag: {type: boolean, default: false}
                word: {type: string, format: unheard-of, pattern: "^[a-z]*$", minLength: 0, default: "", nullable: true, enum: [a, "", null]}
                port: {x-kubernetes-int-or-string: true}
                size: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}], pattern: "^[0-9]+"}
                both: {x-kubernetes-int-or-string: true, allOf: [{anyOf: [{type: integer}, {type: string}]}, {maxLength: 3}]}
                anything: {x-kubernetes-preserve-unknown-fields: true}
                open: {type: object, additionalProperties: true}
                closed: {type: object, additionalProperties: false}
                labels: {type: object, x-kubernetes-map-type: atomic, additionalProperties: {type: string}, default: {}}
                ports:
                  type: array
                  minItems: 0
                  default: []
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items: {type: object, required: [name], properties: {name: {type: string}, kind: {type: string}, metadata: {type: string}}}
                templates:
                  type: array
                  items: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
                template:
                  type: object
                  x-kubernetes-embedded-resource: true
                  required: [kind, data]
                  default: {apiVersion: v1, kind: Thing, data: x, metadata: {name: a}}
                  properties: {kind: {type: string, enum: [Thing]}, data: {type: string}}
