package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"terraform-provider-k8s/internal/readiness/display"
	"terraform-provider-k8s/internal/readiness/manifest"
	"terraform-provider-k8s/internal/readiness/status"
)

type statusFunction struct{}

type statusFunctionResult struct {
	State   string `tfsdk:"state"`
	Reason  string `tfsdk:"reason"`
	Message string `tfsdk:"message"`
}

func (statusFunction) Metadata(_ context.Context, _ function.MetadataRequest, resp *function.MetadataResponse) {
	resp.Name = "status"
}

func (statusFunction) Definition(_ context.Context, _ function.DefinitionRequest, resp *function.DefinitionResponse) {
	resp.Definition = function.Definition{
		Summary: "Judges one object, with no cluster",
		MarkdownDescription: "Returns the `state`, `reason` and `message` that the rules of `k8s_wait_ready` give an object. " +
			"It sees that object alone, so a workload is judged without its pods and is not held to settle.",
		Parameters: []function.Parameter{function.StringParameter{Name: "object", MarkdownDescription: "The object with its status, as YAML or JSON."}},
		Return: function.ObjectReturn{AttributeTypes: map[string]attr.Type{
			"state": types.StringType, "reason": types.StringType, "message": types.StringType,
		}},
	}
}

func (statusFunction) Run(ctx context.Context, req function.RunRequest, resp *function.RunResponse) {
	var text string
	if resp.Error = req.Arguments.Get(ctx, &text); resp.Error != nil {
		return
	}
	obj, err := manifest.ParseOne(text)
	if err != nil {
		resp.Error = function.NewArgumentFuncError(0, display.Line(err.Error()))
		return
	}
	v := status.Of(obj)
	resp.Error = resp.Result.Set(ctx, statusFunctionResult{v.State.String(), display.Line(v.Reason), display.Line(v.Message)})
}
