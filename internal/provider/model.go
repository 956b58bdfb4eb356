package provider

import (
	"context"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// stored is a configuration, a plan or a state.
type stored interface {
	Get(ctx context.Context, target any) diag.Diagnostics
}

// load reads one into a model, and reports whether there has been no error.
func load(ctx context.Context, from stored, model any, diags *diag.Diagnostics) bool {
	var object types.Object
	if diags.Append(from.Get(ctx, &object)...); diags.HasError() {
		return false
	}
	fill(model, object)
	return true
}

// fill copies an object's attributes into a model, whose tagged fields are all framework values.
// The framework's own way compiles a regular expression for each field, at every call, which
// shows in an apply of a hundred gates.
func fill(model any, object types.Object) {
	target, values := reflect.ValueOf(model).Elem(), object.Attributes()
	for _, field := range reflect.VisibleFields(target.Type()) {
		if name, tagged := field.Tag.Lookup("tfsdk"); tagged {
			target.FieldByIndex(field.Index).Set(reflect.ValueOf(values[name]))
		}
	}
}
