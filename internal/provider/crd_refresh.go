package provider

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"terraform-provider-k8s/internal/readiness/cluster"
	"terraform-provider-k8s/internal/readiness/crd"
	"terraform-provider-k8s/internal/readiness/display"
	"terraform-provider-k8s/internal/readiness/report"
)

// crdMemory is what k8s_crd_established keeps in private state beside memory. Its JSON is a stored format.
type crdMemory struct {
	// Digests are those of the last apply that passed, against which a refresh finds drift.
	Digests map[string]string `json:"digests,omitempty"`
	// Managers are the values that field_manager has had.
	Managers []string `json:"managers,omitempty"`
	// UIDs are those of the CRDs that it applied.
	UIDs map[string]string `json:"uids,omitempty"`
}

const crdMemoryKey = "crds"

// recallCRDs gives no digests if they cannot be read, which shows as drift and so mends them.
func recallCRDs(ctx context.Context, private privateState, diags *diag.Diagnostics) (m crdMemory) {
	data, getDiags := private.GetKey(ctx, crdMemoryKey)
	diags.Append(getDiags...)
	if json.Unmarshal(data, &m) != nil {
		return crdMemory{}
	}
	return m
}

func (m crdMemory) store(ctx context.Context, private privateState, diags *diag.Diagnostics) {
	data, _ := json.Marshal(m) // strings alone cannot fail
	diags.Append(private.SetKey(ctx, crdMemoryKey, data)...)
}

func (m crdMemory) writingAs(spec crd.Spec) crdMemory {
	if len(spec.Manifest) > 0 && !slices.Contains(m.Managers, spec.FieldManager) {
		m.Managers = append(m.Managers, spec.FieldManager)
	}
	return m
}

// owning notes the CRDs of an outcome that were applied. With adopt, it notes any for which it has no UID.
func (m crdMemory) owning(outcome crdOutcome, adopt bool) crdMemory {
	uids := map[string]string{}
	maps.Copy(uids, m.UIDs)
	for name, info := range outcome.CRDs {
		if info.Action != crd.Observed && (!adopt || uids[name] == "") {
			uids[name] = info.UID
		}
	}
	m.UIDs = uids
	return m
}

// Read turns the gate red if a CRD was deleted or edited, so that the plan is an update. It never
// removes the resource, which would forget the other CRDs.
func (c *crdResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	c.doubtCluster(ctx, req, resp)
	var m crdModel
	if !load(ctx, req.State, &m, &resp.Diagnostics) || !m.Ready.ValueBool() || c.connection == nil || c.connection.unknown ||
		c.replaced(recall(ctx, req.Private, &resp.Diagnostics)) {
		return
	}
	// What is in state cannot be mended by its user, so it must not fail the plan that replaces it.
	var unusable diag.Diagnostics
	spec := m.spec(ctx, &unusable)
	if unusable.HasError() {
		return
	}
	remembered := recallCRDs(ctx, req.Private, &resp.Diagnostics)
	outcome, _ := c.inspect(ctx, spec, remembered.Digests)
	if len(outcome.told.Refusals) > 0 {
		resp.Diagnostics.AddWarning("The CRDs could not be refreshed, so their state is kept", outcome.told.Headline+".\n\n"+outcome.told.Detail)
		return
	}
	earlier := m.CRDs.Elements()
	for name, info := range outcome.CRDs {
		info.Action = actionOf(earlier[name])
		outcome.CRDs[name] = info
	}
	now := newCRDResults(outcome, earlier)
	if now.ID = m.ID; outcome.told.Ready {
		now.Diff = m.Diff
		remembered.owning(outcome, true).store(ctx, resp.Private, &resp.Diagnostics)
	}
	m.crdResults = now
	resp.Diagnostics.Append(resp.State.Set(ctx, m)...)
}

func (c *crdResource) inspect(ctx context.Context, spec crd.Spec, digests map[string]string) (crdOutcome, cluster.Identity) {
	client, identity, err := c.connection.client()
	if err != nil {
		return crdOutcome{told: notConnected(err)}, cluster.Identity{}
	}
	spec.Timeout, spec.ErrorWindow = refreshTimeout, 0
	spec.IgnoreAnnotations, spec.IgnoreLabels = c.connection.ignoreAnnotations, c.connection.ignoreLabels
	outcome := crd.Inspect(ctx, client, spec, digests)
	return crdOutcome{outcome, report.Of(outcome.Result)}, identity
}

// ImportState stores the CRDs as names, which own nothing. With a manifest in the configuration the
// next plan is an update, and that adopts them.
func (c *crdResource) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	names := strings.Split(req.ID, ",")
	for i := range names {
		names[i] = strings.TrimSpace(names[i])
		if err := crd.CheckName(names[i]); err != nil {
			resp.Diagnostics.AddError("Invalid import ID", sentence(err.Error())+" Separate several with commas.")
			return
		}
	}
	outcome, identity := c.inspect(ctx, crd.Spec{Names: names}, nil)
	if len(outcome.told.Refusals) > 0 {
		tell(outcome.told, false, &resp.Diagnostics)
		return
	}
	missing := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return outcome.CRDs[name].Action != "" })
	if len(missing) > 0 {
		resp.Diagnostics.AddError("A CRD that does not exist cannot be imported", display.Indent(strings.Join(missing, "\n")))
		return
	}
	m := crdModel{
		crdResults: newCRDResults(outcome, nil), Names: textList(names), Triggers: types.MapNull(types.StringType),
		Timeout: types.StringValue(durationText(defaultCRDTimeout)), ErrorWindow: types.StringValue(durationText(defaultErrorWindow)),
		FieldManager: types.StringValue(defaultFieldManager), ForceConflicts: types.BoolValue(false), OnDestroy: types.StringValue(string(crd.Keep)),
	}
	m.ID = types.StringValue(req.ID)
	memory{Identity: identity}.store(ctx, resp.Private, &resp.Diagnostics)
	resp.Diagnostics.Append(resp.State.Set(ctx, m)...)
}
