package provider

import (
	"crypto/rand"
	"fmt"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"terraform-provider-k8s/internal/readiness/manifest"
	"terraform-provider-k8s/internal/readiness/report"
	"terraform-provider-k8s/internal/readiness/status"
)

// verdictResults are the results that every gate has.
type verdictResults struct {
	ID     types.String `tfsdk:"id"`
	Ready  types.Bool   `tfsdk:"ready"`
	Status types.String `tfsdk:"status"`
}

func verdictAttributes() attributes {
	return attributes{
		"id":     computedString("A random value that changes each time this runs."),
		"ready":  schema.BoolAttribute{Computed: true, MarkdownDescription: "Whether everything was ready."},
		"status": computedString("The worst state among the objects, such as `ready`, `progressing` or `failed`."),
	}
}

func newVerdictResults(ready bool, state status.State) verdictResults {
	return verdictResults{
		ID:     types.StringValue(strings.ToLower(rand.Text())),
		Ready:  types.BoolValue(ready),
		Status: types.StringValue(state.String()),
	}
}

// results are those of k8s_wait_ready and k8s_status.
type results struct {
	verdictResults
	Objects         types.Map     `tfsdk:"objects"`
	Counts          types.Map     `tfsdk:"counts"`
	Summary         types.String  `tfsdk:"summary"`
	Diff            types.String  `tfsdk:"diff"`
	Differences     types.List    `tfsdk:"differences"`
	Outputs         types.Map     `tfsdk:"outputs"`
	DurationSeconds types.Float64 `tfsdk:"duration_seconds"`
}

var (
	objectResultType = types.ObjectType{AttrTypes: map[string]attr.Type{
		"state": types.StringType, "reason": types.StringType, "message": types.StringType, "ready_after_seconds": types.Float64Type,
	}}
	differenceType = types.ObjectType{AttrTypes: map[string]attr.Type{
		"object": types.StringType, "path": types.StringType, "desired": types.StringType, "live": types.StringType,
	}}
)

func resultAttributes() attributes {
	computedMap := func(element attr.Type, description string) schema.MapAttribute {
		return schema.MapAttribute{Computed: true, ElementType: element, MarkdownDescription: description}
	}
	return merge(verdictAttributes(), attributes{
		"objects": computedMap(objectResultType, fmt.Sprintf("The result for each object, under a key such as `Deployment/shop/web`, `Node/a` "+
			"or `Certificate.cert-manager.io/shop/tls`. It holds at most %d objects, and unready ones come first. Each has a `state`, such as "+
			"`ready` or `failing`; a one-word `reason`; a `message` for people; and `ready_after_seconds`, the time into the wait at which "+
			"it became ready, or null if it is not ready.", report.MaxObjects)),
		"counts":  computedMap(types.Int64Type, "The number of objects in each state, counting all of them. A state with no objects is left out."),
		"summary": computedString("The final table of objects and their states, as text."),
		"diff":    computedString("How the live objects differ from the manifest, as text. Empty if they match."),
		"differences": schema.ListAttribute{
			Computed: true, ElementType: differenceType,
			MarkdownDescription: fmt.Sprintf("The differences as a sorted list of at most %d. Each has `object`, a key as in `objects`; "+
				"the `path` of the field, as `ignore_fields` takes it; the `desired` value from the manifest; and the `live` value. "+
				"A value is `(absent)` if that side lacks the field, and `(hidden)` if `diff_values` hides it. Long values are shortened.",
				report.MaxDifferences),
		},
		"outputs": computedMap(types.StringType, "The values of the `outputs` of the `object` blocks. "+
			"A value that is not a string is encoded as JSON."),
		"duration_seconds": schema.Float64Attribute{Computed: true, MarkdownDescription: "How long this took, in seconds."},
	})
}

const storeUnready = "unready"

func storeObjectsAttribute() schema.StringAttribute {
	return optionalChoice("Which objects to list in `objects` and `summary`: `all` of them, or only the `unready` ones, "+
		"which keeps plans short. Defaults to `all`.", "all", storeUnready)
}

func newResults(outcome *report.Report, store types.String) results {
	if store.ValueString() == storeUnready {
		outcome = outcome.WithoutReady()
	}
	objects := map[string]attr.Value{}
	for _, object := range outcome.Objects {
		objects[object.Key] = objectResult(object)
	}
	counts := map[string]attr.Value{}
	for state, n := range outcome.Counts {
		counts[state.String()] = types.Int64Value(int64(n))
	}
	outputs := map[string]attr.Value{}
	for name, value := range outcome.Outputs {
		outputs[name] = types.StringValue(value)
	}
	return results{
		verdictResults:  newVerdictResults(outcome.Ready, outcome.Status),
		Objects:         types.MapValueMust(objectResultType, objects),
		Counts:          types.MapValueMust(types.Int64Type, counts),
		Summary:         types.StringValue(outcome.Summary),
		Diff:            types.StringValue(outcome.Diff),
		Differences:     differenceList(outcome.Differences),
		Outputs:         types.MapValueMust(types.StringType, outputs),
		DurationSeconds: seconds(outcome.Duration),
	}
}

func objectResult(object report.Object) types.Object {
	readyAfter := types.Float64Null()
	if object.State == status.Ready {
		readyAfter = seconds(object.ReadyAfter)
	}
	return types.ObjectValueMust(objectResultType.AttrTypes, map[string]attr.Value{
		"state":               types.StringValue(object.State.String()),
		"reason":              types.StringValue(object.Reason),
		"message":             types.StringValue(object.Message),
		"ready_after_seconds": readyAfter,
	})
}

func differenceList(differences []manifest.Difference) types.List {
	values := make([]attr.Value, len(differences))
	for i, d := range differences {
		values[i] = types.ObjectValueMust(differenceType.AttrTypes, map[string]attr.Value{
			"object": types.StringValue(d.Object), "path": types.StringValue(d.Path),
			"desired": types.StringValue(d.Desired), "live": types.StringValue(d.Live),
		})
	}
	return types.ListValueMust(differenceType, values)
}

func seconds(d time.Duration) types.Float64 {
	return types.Float64Value(float64(d.Milliseconds()) / 1000)
}
