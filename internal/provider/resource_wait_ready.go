package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"terraform-provider-k8s/internal/readiness/plan"
	"terraform-provider-k8s/internal/readiness/report"
)

type waitReadyResource struct {
	gate
}

var (
	_ resource.ResourceWithConfigure      = (*waitReadyResource)(nil)
	_ resource.ResourceWithModifyPlan     = (*waitReadyResource)(nil)
	_ resource.ResourceWithValidateConfig = (*waitReadyResource)(nil)
)

type waitReadyModel struct {
	waitArguments
	results
	Triggers types.Map    `tfsdk:"triggers"`
	Recheck  types.String `tfsdk:"recheck"`
}

const (
	recheckOnChange     = "on_change"
	recheckWhenNotReady = "when_not_ready"
	recheckAlways       = "always"
)

func (m waitReadyModel) spec(ctx context.Context, diags *diag.Diagnostics) plan.Spec {
	return waitSpec[outputBlock](reader{ctx, diags}, m.waitArguments)
}

func (*waitReadyResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_wait_ready"
}

func (*waitReadyResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		MarkdownDescription: "Holds the apply until objects are ready, and says why if they are not. It never changes the cluster. " +
			"It needs at least one of `object`, `manifest`, `helm_release` and `accepts`.",
		Attributes: merge(waitAttributes(), resultAttributes(), attributes{
			"triggers": triggersAttribute(),
			"recheck": choice("When to wait again: `on_change` of an argument; `when_not_ready`, for which each refresh looks once and plans "+
				"a wait if an object is not ready or an output has moved; or `always`.", recheckOnChange, recheckWhenNotReady, recheckAlways),
		}),
		Blocks: map[string]schema.Block{"object": objectBlock(objectBlockDescription, outputAttributes())},
	}
}

func (*waitReadyResource) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var m waitReadyModel
	if load(ctx, req.Config, &m, &resp.Diagnostics) {
		m.spec(ctx, &resp.Diagnostics)
	}
}

func (w *waitReadyResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if req.Plan.Raw.IsNull() {
		return
	}
	var m waitReadyModel
	if req.State.Raw.IsNull() || !load(ctx, req.Plan, &m, &resp.Diagnostics) {
		return
	}
	w.planAgain(ctx, req, resp, m.Recheck.ValueString() == recheckAlways)
	if resp.Plan.Raw.Equal(req.State.Raw) && w.connection.reinstalled(ctx, m, recall(ctx, req.Private, &resp.Diagnostics).Release) {
		w.planAgain(ctx, req, resp, true)
	}
}

func (w *waitReadyResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var m waitReadyModel
	if !load(ctx, req.Plan, &m, &resp.Diagnostics) {
		return
	}
	if given(m.HelmRelease) && m.HelmRevision.IsNull() && len(m.Triggers.Elements()) == 0 && m.Recheck.ValueString() == recheckOnChange {
		resp.Diagnostics.AddAttributeWarning(path.Root("helm_release"), "This gate will not run again when the release is upgraded",
			"Nothing in its arguments changes with the release. Set helm_revision from the release, or set triggers or recheck.")
	}
	remembered := w.wait(ctx, &m, "", &resp.Diagnostics)
	if !resp.Diagnostics.HasError() {
		remembered.store(ctx, resp.Private, &resp.Diagnostics)
		resp.Diagnostics.Append(resp.State.Set(ctx, m)...)
	}
}

func (w *waitReadyResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var m, prior waitReadyModel
	if !load(ctx, req.Plan, &m, &resp.Diagnostics) || !load(ctx, req.State, &prior, &resp.Diagnostics) {
		return
	}
	passed := recall(ctx, req.Private, &resp.Diagnostics).Passed
	if passed == nil {
		passed = new(prior.Manifest.ValueString())
	}
	remembered := w.wait(ctx, &m, *passed, &resp.Diagnostics)
	if resp.Diagnostics.HasError() {
		prior.results = m.results
		m = prior
	} else {
		remembered.store(ctx, resp.Private, &resp.Diagnostics)
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, m)...)
}

// wait runs the gate and fills in its results. passed is the last manifest that passed.
func (w *waitReadyResource) wait(ctx context.Context, m *waitReadyModel, passed string, diags *diag.Diagnostics) memory {
	spec := m.spec(ctx, diags)
	if diags.HasError() {
		m.results = newResults(&report.Report{Result: &report.Result{}})
		return memory{}
	}
	spec.Prior, _ = parseManifest(passed) // it was read once; if a later release cannot, there are just no removals
	told, identity := w.connection.wait(ctx, spec, nil, diags)
	tell(told, m.OnFailure.ValueString() == onFailureWarn, diags)
	m.results = newResults(told)

	remembered := memory{Identity: identity}
	if spec.Release != "" {
		remembered.Release = &releaseRecord{told.Revision, string(told.Record)}
	}
	if !told.Ready && passed != m.Manifest.ValueString() {
		remembered.Passed = &passed
	}
	return remembered
}

// Read makes no request unless recheck asks for one, or the state lacks its Helm release's record.
func (w *waitReadyResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	w.doubtCluster(ctx, req, resp)
	var m waitReadyModel
	remembered := recall(ctx, resp.Private, &resp.Diagnostics)
	if w.connection == nil || w.connection.unknown || !load(ctx, req.State, &m, &resp.Diagnostics) || !m.Ready.ValueBool() || w.replaced(remembered) {
		return
	}
	w.connection.noteRelease(ctx, m, &remembered)
	if remembered.store(ctx, resp.Private, &resp.Diagnostics); m.Recheck.ValueString() != recheckWhenNotReady {
		return
	}
	// What is in state cannot be mended by its user, so it must not fail the plan that replaces it.
	var unusable diag.Diagnostics
	spec := m.spec(ctx, &unusable)
	if unusable.HasError() {
		return
	}
	spec.Timeout = refreshTimeout
	told := w.connection.look(ctx, spec)
	now := newResults(told)
	switch {
	case told.ReadFailed() && !told.Ready:
		resp.Diagnostics.AddWarning("The gate could not be rechecked, so its state is kept", told.Headline+".\n\n"+told.Detail)
	case !told.Ready:
		// The outputs stay, since what depends on them is planned against the last that passed.
		now.ID, now.Outputs = m.ID, m.Outputs
		m.results = now
		resp.Diagnostics.Append(resp.State.Set(ctx, m)...)
	default:
		remembered.Stale = !now.Outputs.Equal(m.Outputs)
		remembered.store(ctx, resp.Private, &resp.Diagnostics)
	}
}

// Delete has nothing to do: the gate owns nothing in the cluster.
func (*waitReadyResource) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}
