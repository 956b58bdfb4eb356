package provider

import (
	"cmp"
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"terraform-provider-k8s/internal/readiness/catalog"
	"terraform-provider-k8s/internal/readiness/checks"
	"terraform-provider-k8s/internal/readiness/display"
	"terraform-provider-k8s/internal/readiness/manifest"
	"terraform-provider-k8s/internal/readiness/report"
)

type statusFunction struct{}

type statusFunctionResult struct {
	State   string `tfsdk:"state"`
	Reason  string `tfsdk:"reason"`
	Message string `tfsdk:"message"`
	Rule    string `tfsdk:"rule"`
}

func (statusFunction) Metadata(_ context.Context, _ function.MetadataRequest, resp *function.MetadataResponse) {
	resp.Name = "status"
}

func (statusFunction) Definition(_ context.Context, _ function.DefinitionRequest, resp *function.DefinitionResponse) {
	resp.Definition = function.Definition{
		Summary: "Judges one object, with no cluster",
		MarkdownDescription: "Returns the `state`, `reason` and `message` that the rules of `k8s_wait_ready` give an object. " +
			"`rule` says where the verdict came from: `built-in`, `conventions`, `catalog/flux, line 12` or `rules[0], line 1`. " +
			"The function sees only that object, so a workload is judged without its pods and without settling. " +
			"It does not see the provider block, so pass your own rules as further arguments.",
		Parameters: []function.Parameter{
			function.StringParameter{Name: "object", MarkdownDescription: "The object with its status, as YAML or JSON."},
		},
		VariadicParameter: function.StringParameter{
			Name:                "rules",
			MarkdownDescription: "Any number of rule texts, as in the provider's `rules`. A later text wins.",
		},
		Return: function.ObjectReturn{AttributeTypes: map[string]attr.Type{
			"state":   types.StringType,
			"reason":  types.StringType,
			"message": types.StringType,
			"rule":    types.StringType,
		}},
	}
}

func (statusFunction) Run(ctx context.Context, req function.RunRequest, resp *function.RunResponse) {
	var objectText string
	var ruleTexts []string
	resp.Error = req.Arguments.Get(ctx, &objectText, &ruleTexts)
	if resp.Error != nil {
		return
	}
	obj, err := manifest.ParseOne(objectText)
	if err != nil {
		resp.Error = function.NewArgumentFuncError(0, display.Line(err.Error()))
		return
	}
	var files catalog.Files
	for i, text := range ruleTexts {
		file, err := parseRuleFile(i, text)
		if err != nil {
			resp.Error = function.NewArgumentFuncError(int64(1+i), display.Line(fmt.Sprintf("rules[%d]: %v", i, err)))
			return
		}
		files = append(files, file)
	}

	result := checks.EvaluateOffline(obj, files)
	resp.Error = resp.Result.Set(ctx, statusFunctionResult{
		State:   result.State.String(),
		Reason:  report.Line(result.Reason),
		Message: report.Line(result.Message),
		Rule:    cmp.Or(result.Rule, "built-in"),
	})
}
