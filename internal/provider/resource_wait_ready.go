package provider

import (
	"cmp"
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"terraform-provider-k8s/internal/readiness/checks"
	"terraform-provider-k8s/internal/readiness/manifest"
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
	ManifestWO   types.String `tfsdk:"manifest_wo"`
	Triggers     types.Map    `tfsdk:"triggers"`
	Recheck      types.String `tfsdk:"recheck"`
	StoreObjects types.String `tfsdk:"store_objects"`
	KeepOutputs  types.Bool   `tfsdk:"keep_outputs"`
}

const (
	recheckOnChange     = "on_change"
	recheckWhenNotReady = "when_not_ready"
	recheckAlways       = "always"
)

func (m waitReadyModel) spec(ctx context.Context, diags *diag.Diagnostics) checks.Spec {
	r := reader{ctx, diags}
	if given(m.ManifestWO) && m.Recheck.ValueString() == recheckWhenNotReady {
		r.refuse(path.Root("recheck"), "a refresh cannot look at the objects of manifest_wo, which is in no state; use on_change or always")
	}
	return waitSpec[outputBlock](r, m.waitArguments, m.ManifestWO)
}

func (*waitReadyResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_wait_ready"
}

func (*waitReadyResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		MarkdownDescription: "Holds the apply until objects are ready, and says why if they are not. It never changes the cluster. " +
			"It needs at least one of `object`, `manifest`, `helm_release`, `http` and `accepts`.",
		Attributes: merge(waitAttributes(), resultAttributes(), attributes{
			"manifest_wo": schema.StringAttribute{
				Optional: true, WriteOnly: true,
				MarkdownDescription: "As `manifest`, but in no plan or state, and `diff_values` defaults to `none`. A change to anything but a Secret's " +
					"values runs the wait again. Needs Terraform or OpenTofu 1.11.",
			},
			"triggers":      triggersAttribute(),
			"store_objects": storeObjectsAttribute(),
			"keep_outputs": optionalBool("Whether `outputs` keep their values in the plan of an update, so that resources that use them are not replaced. " +
				"If a value turns out to have changed, the apply fails and names it, and the next apply takes the new value. " +
				"Set this to `false` if an output changes with each release. Defaults to `true`."),
			"recheck": choice("When to wait again. `on_change` waits when an argument changes. `when_not_ready` also checks the objects in each refresh, "+
				"and plans a wait if one is not ready or an output has changed. `always` waits in every apply. "+
				"A gate on a Helm release, Deployment, StatefulSet or DaemonSet must set this, or one of `manifest`, `manifest_wo`, `helm_revision` and `triggers`.",
				recheckOnChange, recheckWhenNotReady, recheckAlways),
		}),
		Blocks: blocks[schema.Block](outputAttributes()),
	}
}

func (*waitReadyResource) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var m waitReadyModel
	if !load(ctx, req.Config, &m, &resp.Diagnostics) {
		return
	}
	m.spec(ctx, &resp.Diagnostics)
	if !resp.Diagnostics.HasError() {
		refuseRunningOnce(reader{ctx, &resp.Diagnostics}, m)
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
	remembered := recall(ctx, req.Private, &resp.Diagnostics)
	m.readWriteOnly(ctx, req.Config, &resp.Diagnostics)
	w.planAgain(ctx, req, resp, m.Recheck.ValueString() == recheckAlways || m.ManifestWO.IsUnknown() || m.writeOnlyHash() != remembered.Hash)
	if resp.Plan.Raw.Equal(req.State.Raw) && w.connection.reinstalled(ctx, m, remembered.Release) {
		w.planAgain(ctx, req, resp, true)
	}
	if m.keepsOutputs() && !remembered.Moved && !resp.Plan.Raw.Equal(req.State.Raw) {
		planKeptOutputs(ctx, req, resp, m)
	}
}

// readWriteOnly fills in what a plan never holds.
func (m *waitReadyModel) readWriteOnly(ctx context.Context, config tfsdk.Config, diags *diag.Diagnostics) {
	diags.Append(config.GetAttribute(ctx, path.Root("manifest_wo"), &m.ManifestWO)...)
}

// writeOnlyHash is empty if there is no manifest_wo.
func (m waitReadyModel) writeOnlyHash() string {
	if !given(m.ManifestWO) {
		return ""
	}
	objects, _ := parseManifest(m.ManifestWO.ValueString()) // validation reports the error
	return manifest.Hash(objects)
}

func (w *waitReadyResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var m, config waitReadyModel
	if !load(ctx, req.Plan, &m, &resp.Diagnostics) || !load(ctx, req.Config, &config, &resp.Diagnostics) {
		return
	}
	m.ManifestWO = config.ManifestWO
	outcome, remembered := w.wait(ctx, &m, "", &resp.Diagnostics)
	if resp.Diagnostics.HasError() {
		return
	}
	warnOfRunningOnce(reader{ctx, &resp.Diagnostics}, config, outcome)
	remembered.store(ctx, resp.Private, &resp.Diagnostics)
	resp.Diagnostics.Append(resp.State.Set(ctx, m)...)
}

func (w *waitReadyResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var m, prior waitReadyModel
	if !load(ctx, req.Plan, &m, &resp.Diagnostics) || !load(ctx, req.State, &prior, &resp.Diagnostics) {
		return
	}
	m.readWriteOnly(ctx, req.Config, &resp.Diagnostics)
	before := recall(ctx, req.Private, &resp.Diagnostics)
	_, remembered := w.wait(ctx, &m, *cmp.Or(before.Passed, new(prior.Manifest.ValueString())), &resp.Diagnostics)
	if resp.Diagnostics.HasError() {
		if m.keepsOutputs() {
			m.Outputs = prior.Outputs
		}
		prior.results, before.Moved = m.results, before.Moved || remembered.Moved
		m, remembered = prior, before
	}
	remembered.store(ctx, resp.Private, &resp.Diagnostics)
	resp.Diagnostics.Append(resp.State.Set(ctx, m)...)
}

// wait runs the gate and fills in its results. passed is the last manifest that passed.
func (w *waitReadyResource) wait(ctx context.Context, m *waitReadyModel, passed string, diags *diag.Diagnostics) (*report.Report, memory) {
	spec := m.spec(ctx, diags)
	if diags.HasError() {
		m.results = newResults(&report.Report{Result: &report.Result{}}, m.StoreObjects)
		return nil, memory{}
	}
	spec.Prior, _ = parseManifest(passed) // it was read once; if a later release cannot, there are just no removals
	kept := keptOutputs{planned: m.Outputs}
	told, identity := w.connection.wait(ctx, spec, nil, kept.review, diags)
	tell(told, m.OnFailure.ValueString() == onFailureWarn, diags)
	m.results = newResults(told, m.StoreObjects)
	m.Outputs = kept.result(m.Outputs)

	remembered := memory{Identity: identity, Hash: m.writeOnlyHash(), Moved: kept.changed}
	if spec.Release != "" {
		remembered.Release = &releaseRecord{told.Revision, string(told.Record)}
	}
	if !told.Ready && passed != m.Manifest.ValueString() && m.ManifestWO.IsNull() {
		remembered.Passed = &passed
	}
	return told, remembered
}

// Read makes no request unless recheck asks for one, or the state lacks its Helm release's record.
func (w *waitReadyResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	w.doubtCluster(ctx, req, resp)
	var m waitReadyModel
	remembered := recall(ctx, resp.Private, &resp.Diagnostics)
	if w.replaced(remembered) {
		remembered.Moved = remembered.Moved || !w.connection.clusterUnknown // another cluster has other outputs
		remembered.store(ctx, resp.Private, &resp.Diagnostics)
		return
	}
	if w.connection == nil || w.connection.unknown || !load(ctx, req.State, &m, &resp.Diagnostics) || !m.Ready.ValueBool() {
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
	now := newResults(told, m.StoreObjects)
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
		remembered.Moved = remembered.Stale
		remembered.store(ctx, resp.Private, &resp.Diagnostics)
	}
}

// Delete has nothing to do: the gate owns nothing in the cluster.
func (*waitReadyResource) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}
