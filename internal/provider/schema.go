package provider

import (
	"fmt"
	"maps"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-framework-validators/int64validator"
	"github.com/hashicorp/terraform-plugin-framework-validators/stringvalidator"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64default"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// attributes are written once, in the resource flavour. The framework's schemas for data sources
// and actions take the same interface, but not defaults: see unplanned.
type attributes map[string]schema.Attribute

func merge(sets ...attributes) attributes {
	all := attributes{}
	for _, set := range sets {
		maps.Copy(all, set)
	}
	return all
}

// unplanned converts attributes for a data source or an action, which have no plan to put defaults in.
func unplanned[A any](set attributes) map[string]A {
	converted := map[string]A{}
	for name, attribute := range set {
		switch a := attribute.(type) {
		case schema.StringAttribute:
			a.Computed, a.Default = a.Computed && a.Default == nil, nil
			attribute = a
		case schema.Int64Attribute:
			a.Computed, a.Default = a.Computed && a.Default == nil, nil
			attribute = a
		}
		converted[name] = attribute.(A)
	}
	return converted
}

func optionalString(description string) schema.StringAttribute {
	return schema.StringAttribute{Optional: true, MarkdownDescription: description}
}

func defaultString(fallback, description string) schema.StringAttribute {
	return schema.StringAttribute{
		Optional: true, Computed: true, Default: stringdefault.StaticString(fallback),
		MarkdownDescription: fmt.Sprintf("%s Defaults to `%s`.", description, fallback),
	}
}

func defaultDuration(fallback time.Duration, description string) schema.StringAttribute {
	return defaultString(durationText(fallback), description)
}

// durationText writes 5m and not 5m0s.
func durationText(d time.Duration) string {
	text := d.String()
	if strings.HasSuffix(text, "m0s") {
		text = strings.TrimSuffix(text, "0s")
	}
	return text
}

// choice is an argument with a few values, of which the first is the default.
func choice(description string, values ...string) schema.StringAttribute {
	a := defaultString(values[0], description)
	a.Validators = []validator.String{stringvalidator.OneOf(values...)}
	return a
}

// optionalChoice is choice for an argument that was added after a release: a default would show in
// the plan of a state that lacks it.
func optionalChoice(description string, values ...string) schema.StringAttribute {
	a := optionalString(description)
	a.Validators = []validator.String{stringvalidator.OneOf(values...)}
	return a
}

func optionalCount(least int64, description string) schema.Int64Attribute {
	const most = 1<<31 - 1
	return schema.Int64Attribute{Optional: true, MarkdownDescription: description, Validators: []validator.Int64{int64validator.Between(least, most)}}
}

func defaultCount(fallback int64, description string) schema.Int64Attribute {
	a := optionalCount(0, fmt.Sprintf("%s Defaults to `%d`.", description, fallback))
	a.Computed, a.Default = true, int64default.StaticInt64(fallback)
	return a
}

func optionalMap(description string) schema.MapAttribute {
	return schema.MapAttribute{Optional: true, ElementType: types.StringType, MarkdownDescription: description}
}

func computedString(description string) schema.StringAttribute {
	return schema.StringAttribute{Computed: true, MarkdownDescription: description}
}

func triggersAttribute() schema.MapAttribute {
	return optionalMap("Any change to this map runs the wait again, in place. `depends_on` only orders it.")
}

// objectBlock is a block, because Terraform silently drops a misspelt key in a nested attribute,
// and for a gate that is a false pass.
func objectBlock(description string, set attributes) schema.ListNestedBlock {
	object := schema.NestedBlockObject{Attributes: set}
	// Without a custom type, the framework builds the type again for each value that it visits.
	object.CustomType = object.Type()
	return schema.ListNestedBlock{MarkdownDescription: description, NestedObject: object}
}

func optionalBool(description string) schema.BoolAttribute {
	return schema.BoolAttribute{Optional: true, MarkdownDescription: description}
}
