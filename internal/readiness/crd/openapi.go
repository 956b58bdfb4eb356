package crd

import (
	"context"
	"maps"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"terraform-provider-k8s/internal/readiness/cluster"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/status"
)

// checkSchemas is the only sign that an update is being served. Established stays true through an
// update, and until the server has caught up it prunes new fields from objects without a word.
func checkSchemas(ctx context.Context, client *cluster.Client, live Definition) (status.Result, error) {
	// A CRD from before Kubernetes 1.22 may have a schema that is never published.
	if live.is("NonStructuralSchema") {
		return served, nil
	}
	for _, v := range live.Spec.Versions {
		if !v.Served || v.Schema.Root == nil {
			continue
		}
		gv := schema.GroupVersion{Group: live.Spec.Group, Version: v.Name}
		schemas, err := client.Schemas(ctx, gv, 0)
		if err != nil && !kube.Is(err, kube.NotFound) {
			return status.Result{}, err
		}
		if !sameSchema(v.Schema.Root, schemas[live.Spec.Names.Kind], true) {
			return status.Is(status.Progressing, "SchemaNotPublished", "OpenAPI v3 does not publish the current schema of %s yet", v.Name).
				WithHint("Until it does, the API server may drop new fields from objects. If a proxy is in between, it must pass on /openapi/v3 uncached."), nil
		}
	}
	return served, nil
}

const (
	preservesUnknown = "x-kubernetes-preserve-unknown-fields"
	embedsResource   = "x-kubernetes-embedded-resource"
	intOrString      = "x-kubernetes-int-or-string"
)

// verbatim are the keywords that the server publishes as they are stored.
var verbatim = []string{
	"type", "format", "description", "default", "nullable", "enum", "pattern", "multipleOf", "uniqueItems",
	"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties",
	preservesUnknown, embedsResource, intOrString,
	"x-kubernetes-list-type", "x-kubernetes-list-map-keys", "x-kubernetes-map-type", "x-kubernetes-validations",
}

// objectFields are those that every object has, whatever its schema says.
var objectFields = []string{"apiVersion", "kind", "metadata"}

// sameSchema reports whether a published schema is a stored one, but for what the server adds.
func sameSchema(stored, shown any, root bool) bool {
	a, b := asMap(stored), asMap(shown)
	if a == nil || b == nil {
		return reflect.DeepEqual(stored, shown)
	}
	for _, keyword := range verbatim {
		if !sameKeyword(keyword, a[keyword], b[keyword]) {
			return false
		}
	}
	var added []string
	if root || a[embedsResource] == true {
		added = objectFields
	}
	required := func(s map[string]any) []any {
		return slices.DeleteFunc(slices.Clone(asList(s["required"])), func(field any) bool {
			name, _ := field.(string)
			return a[embedsResource] == true && slices.Contains(added, name)
		})
	}
	properties := func(s map[string]any) map[string]any {
		own := maps.Clone(asMap(s["properties"]))
		maps.DeleteFunc(own, func(name string, _ any) bool { return slices.Contains(added, name) })
		return own
	}
	same := func(x, y any) bool { return sameSchema(x, y, false) }
	if !slices.EqualFunc(required(a), required(b), reflect.DeepEqual) || !maps.EqualFunc(properties(a), properties(b), same) {
		return false
	}
	for _, keyword := range []string{"items", "additionalProperties", "not"} {
		if !same(a[keyword], b[keyword]) {
			return false
		}
	}
	for _, keyword := range []string{"oneOf", "anyOf", "allOf"} {
		// The server spells out int-or-string in the last two.
		if (keyword == "oneOf" || a[intOrString] != true) && !slices.EqualFunc(asList(a[keyword]), asList(b[keyword]), same) {
			return false
		}
	}
	return true
}

func sameKeyword(keyword string, stored, shown any) bool {
	if keyword != "default" && shown == nil && stored == false {
		return true
	}
	return reflect.DeepEqual(stored, shown)
}
