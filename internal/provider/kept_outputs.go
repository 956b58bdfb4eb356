package provider

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"terraform-provider-k8s/internal/readiness/display"
	"terraform-provider-k8s/internal/readiness/report"
	"terraform-provider-k8s/internal/readiness/status"
)

// planKeptOutputs plans, for each output whose expression is as it was, the value that is in state.
func planKeptOutputs(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse, m waitReadyModel) {
	var prior waitReadyModel
	r := reader{ctx, &resp.Diagnostics}
	wanted, known := outputExpressions(r, m.Object)
	if !known || !load(ctx, req.State, &prior, r.diags) {
		return
	}
	before, _ := outputExpressions(r, prior.Object)
	planned := map[string]attr.Value{}
	for name, expression := range wanted {
		planned[name] = types.StringUnknown()
		if value, stored := prior.Outputs.Elements()[name]; stored && given(value) && expression.Equal(before[name]) {
			planned[name] = value
		}
	}
	r.diags.Append(resp.Plan.SetAttribute(ctx, path.Root("outputs"), types.MapValueMust(types.StringType, planned))...)
}

// outputExpressions returns the outputs of some object blocks, and whether all their names are known.
func outputExpressions(r reader, blocks types.List) (expressions map[string]attr.Value, known bool) {
	expressions, read := map[string]attr.Value{}, 0
	for _, block := range eachBlock[outputBlock](r, "object", blocks) {
		if maps.Copy(expressions, block.Outputs.Elements()); !block.Outputs.IsUnknown() {
			read++
		}
	}
	return expressions, !blocks.IsUnknown() && read == len(blocks.Elements())
}

// keptOutputs holds a wait to the outputs that its plan promised. Without keep_outputs it promised none.
type keptOutputs struct {
	planned types.Map
	moved   bool
}

// review fails a wait that has passed with another value than the planned one.
func (k *keptOutputs) review(told *report.Report) {
	var changes, names []string
	promised := k.planned.Elements()
	for _, name := range slices.Sorted(maps.Keys(promised)) {
		if was, _ := promised[name].(types.String); told.Ready && given(was) && was.ValueString() != told.Outputs[name] {
			names = append(names, strconv.Quote(name))
			changes = append(changes, display.Line(fmt.Sprintf("%s: %q is now %q", name, was.ValueString(), told.Outputs[name])))
		}
	}
	if k.moved = len(names) > 0; k.moved {
		told.Ready, told.Status = false, status.Failed
		told.Headline = display.Line("An output has moved, though keep_outputs had planned it as it was: " + strings.Join(names, ", "))
		told.Detail = display.Indent(strings.Join(changes, "\n")) + "\n\nPlan again: the outputs will be unknown, and the plan will show what that changes."
	}
}

// result returns the outputs to store, which must agree with the plan even after a mere warning.
func (k *keptOutputs) result(found types.Map) types.Map {
	if !given(k.planned) {
		return found
	}
	values := k.planned.Elements()
	for name, value := range values {
		if value.IsUnknown() {
			values[name] = cmp.Or[attr.Value](found.Elements()[name], types.StringNull())
		}
	}
	return types.MapValueMust(types.StringType, values)
}
