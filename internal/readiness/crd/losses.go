package crd

import (
	"fmt"
	"maps"
	"slices"

	"terraform-provider-k8s/internal/readiness/display"
)

const maxLosses = 30

// Losses lists the served versions and schema fields that the CRDs of one manifest have, and the
// same CRDs in the next do not.
func Losses(prior, next []Definition) (losses []string) {
	for _, before := range prior {
		after := find(next, before.Name())
		if after == nil {
			continue
		}
		add := func(format string, args ...any) {
			losses = append(losses, display.Line(before.Name()+": "+fmt.Sprintf(format, args...)))
		}
		for _, old := range before.Spec.Versions {
			now := after.version(old.Name)
			if old.Served && (now == nil || !now.Served) {
				add("version %s is no longer served", old.Name)
			}
			if now != nil && (now.Served || now.Storage) {
				for _, field := range lostFields("", old.Schema.Root, now.Schema.Root) {
					add("%s loses %s", old.Name, field)
				}
			}
		}
	}
	return display.Capped(losses, maxLosses)
}

// lostFields lists what the server keeps of an object under one schema, and prunes under the next.
func lostFields(field string, before, after any) (lost []string) {
	a, b := asMap(before), asMap(after)
	keepsAll := b[preservesUnknown] == true
	// values is the schema of the keys that are not named, and is nil if those are pruned.
	values := b["additionalProperties"]
	if values == false {
		values = nil
	}
	if a[preservesUnknown] == true && !keepsAll && values == nil || asMap(a["additionalProperties"]) != nil && !keepsAll && values == nil {
		lost = append(lost, "the unlisted fields of "+orObject(field))
	}
	for _, name := range slices.Sorted(maps.Keys(asMap(a["properties"]))) {
		old, now := dig(a, "properties", name), dig(b, "properties", name)
		switch {
		case (field == "" || b[embedsResource] == true) && slices.Contains(objectFields, name):
		case now != nil:
			lost = append(lost, lostFields(child(field, name), old, now)...)
		case values != nil:
			lost = append(lost, lostFields(child(field, name), old, values)...)
		case !keepsAll:
			lost = append(lost, "field "+child(field, name))
		}
	}
	for _, keyword := range []string{"items", "additionalProperties"} {
		if asMap(a[keyword]) != nil && asMap(b[keyword]) != nil {
			lost = append(lost, lostFields(field+"[*]", a[keyword], b[keyword])...)
		}
	}
	return lost
}

func orObject(field string) string {
	if field == "" {
		return "the object"
	}
	return field
}
