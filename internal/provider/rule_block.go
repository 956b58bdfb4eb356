package provider

import (
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"terraform-provider-k8s/internal/readiness/checks"
	"terraform-provider-k8s/internal/readiness/expr"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/status"
)

// criteriaArguments say what ready means, in an object block or in the provider's rule block.
type criteriaArguments struct {
	Until      types.String `tfsdk:"until"`
	Conditions types.Map    `tfsdk:"conditions"`
	ReadyWhen  types.String `tfsdk:"ready_when"`
	FailedWhen types.String `tfsdk:"failed_when"`
}

func criteriaAttributes() attributes {
	return attributes{
		"until": optionalChoice("`ready` (the default), `exists`, or `skip`, which takes objects of the manifest or release out of the gate.",
			string(status.UntilReady), string(status.UntilExists), string(status.UntilSkip)),
		"conditions": optionalMap("The status that each of these conditions must have, in place of the built-in rule: `{ Synced = \"True\" }`."),
		"ready_when": optionalString("A CEL expression, in place of the built-in rule. The object's top-level fields and `object` are " +
			"variables. A missing field means \"not yet\"."),
		"failed_when": optionalString("A CEL expression that is checked first, and ends the wait at once if true."),
	}
}

// criteria reads them. others are the block's further arguments that make no sense for a skipped object.
func (m criteriaArguments) criteria(r reader, at path.Path, others ...attr.Value) status.Criteria {
	c := status.Criteria{
		Until:      status.Until(m.Until.ValueString()),
		Conditions: parseValues(r, at.AtName("conditions"), m.Conditions, notEmpty(asIs)),
		ReadyWhen:  parse(r, at.AtName("ready_when"), m.ReadyWhen, notEmpty(expr.CompileCondition)),
		FailedWhen: parse(r, at.AtName("failed_when"), m.FailedWhen, notEmpty(expr.CompileCondition)),
	}
	if c.Until == status.UntilExists && (given(m.ReadyWhen) || len(c.Conditions) > 0) {
		r.refuse(at.AtName("until"), `until = "exists" cannot be used together with conditions or ready_when`)
	}
	if c.Until == status.UntilSkip && (len(c.Conditions) > 0 || slices.ContainsFunc(append(others, m.ReadyWhen, m.FailedWhen), given)) {
		r.refuse(at.AtName("until"), "a block that skips objects can have no rule or count for them")
	}
	return c
}

// kindRuleBlock is the provider's rule block.
type kindRuleBlock struct {
	criteriaArguments
	Kind       types.String `tfsdk:"kind"`
	APIVersion types.String `tfsdk:"api_version"`
}

func kindRuleSchema() schema.Block {
	selecting := selectAttributes()
	return schema.ListNestedBlock{
		MarkdownDescription: "What ready means for a kind, in every gate and data source. An `object` block's own rule comes first. A change to it plans nothing.",
		NestedObject: schema.NestedBlockObject{
			Attributes: withoutDefaults[schema.Attribute](merge(criteriaAttributes(), attributes{"kind": selecting["kind"], "api_version": selecting["api_version"]})),
		},
	}
}

func readRules(r reader, blocks types.List) (rules []checks.Target) {
	for at, m := range eachBlock[kindRuleBlock](r, "rule", blocks) {
		rule := selectBlock{Kind: m.Kind, APIVersion: m.APIVersion}.target(r, at)
		rule.Criteria = m.criteria(r, at)
		if m.Until.IsNull() && m.ReadyWhen.IsNull() && m.FailedWhen.IsNull() && !m.Conditions.IsUnknown() && len(rule.Conditions) == 0 {
			r.refuse(at, "it says nothing; give it until, conditions, ready_when or failed_when")
		}
		if given(m.Kind) && !m.APIVersion.IsUnknown() && slices.ContainsFunc(rules, func(other checks.Target) bool {
			return strings.EqualFold(other.Kind, rule.Kind) && kube.GroupOf(other.APIVersion) == kube.GroupOf(rule.APIVersion)
		}) {
			r.refuse(at.AtName("kind"), "another rule is for %s already", rule.Kind)
		}
		rules = append(rules, rule)
	}
	return rules
}
