package provider

import (
	"context"
	"encoding/json"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"terraform-provider-k8s/internal/readiness/cluster"
)

// gate is what the resources have in common: a red gate stays red, and a new cluster is gated anew.
//
// A failed create stores nothing, since stored state would be tainted and the next apply would
// destroy first. A failed update stores the prior arguments, since with the new ones the next plan
// would be empty; and ready = false, so that the plan is an update even if they are reverted.
type gate struct {
	connection *connection
}

func (g *gate) Configure(_ context.Context, req resource.ConfigureRequest, _ *resource.ConfigureResponse) {
	g.connection = connectionOf(req.ProviderData)
}

// privateState is the framework's, whose type cannot be named.
type privateState interface {
	GetKey(ctx context.Context, key string) ([]byte, diag.Diagnostics)
	SetKey(ctx context.Context, key string, value []byte) diag.Diagnostics
}

// memory is what a gate keeps in private state. Its JSON is a stored format.
type memory struct {
	// Identity is that of the cluster on which it last ran.
	cluster.Identity
	// Release is the record of the Helm release that it last passed.
	Release *releaseRecord `json:"release,omitempty"`
	// Stale is set by a refresh that found cause to run it again.
	Stale bool `json:"stale,omitempty"`
	// Moved is set once an output is known to be another than the one in state.
	Moved bool `json:"moved,omitempty"`
	// Hash is that of the manifest_wo with which it last ran.
	Hash string `json:"hash,omitempty"`
	// Passed is the last manifest that passed, while state holds a later one that did not.
	Passed *string `json:"passed,omitempty"`
}

const memoryKey = "gate"

func recall(ctx context.Context, private privateState, diags *diag.Diagnostics) (m memory) {
	data, getDiags := private.GetKey(ctx, memoryKey)
	diags.Append(getDiags...)
	if len(data) > 0 && json.Unmarshal(data, &m) != nil {
		return memory{Stale: true}
	}
	return m
}

func (m memory) store(ctx context.Context, private privateState, diags *diag.Diagnostics) {
	data, err := json.Marshal(m)
	if err != nil {
		diags.AddError("The gate's private state cannot be written", err.Error())
		return
	}
	diags.Append(private.SetKey(ctx, memoryKey, data)...)
}

// replaced reports whether the provider may now point at another cluster than the gate last ran on.
// Settings that cannot be read are no sign of that: a plan must work without a kubeconfig.
func (g *gate) replaced(m memory) bool {
	if g.connection == nil {
		return false
	}
	if g.connection.clusterUnknown {
		return true
	}
	now, err := g.connection.settings.Resolve()
	return err == nil && now.Differs(m.Identity)
}

// doubtCluster is for Read. Terraform plans again during the apply, when the settings are known, and
// would drop the update that it had promised if a rebuilt cluster had kept its fingerprint.
func (g *gate) doubtCluster(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	if g.connection == nil {
		return
	}
	g.connection.refreshed.Store(true)
	m := recall(ctx, req.Private, &resp.Diagnostics)
	if g.connection.clusterUnknown {
		m.Stale = true
	} else if m.Path == "" { // state from before the path was kept takes the present one
		if now, err := g.connection.settings.Resolve(); err == nil && now.Fingerprint == m.Fingerprint {
			m.Identity = now.Identity
		}
	}
	m.store(ctx, resp.Private, &resp.Diagnostics)
}

// planAgain turns the plan of an existing gate into an update, with every result unknown, if the
// gate is red or stale, if its cluster has been replaced, or if always is set.
func (g *gate) planAgain(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse, always bool) {
	if req.State.Raw.IsNull() || req.Plan.Raw.IsNull() {
		return
	}
	var ready types.Bool
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("ready"), &ready)...)
	if m := recall(ctx, req.Private, &resp.Diagnostics); !always && ready.ValueBool() && !m.Stale && !g.replaced(m) {
		return
	}
	for name, attribute := range req.Plan.Schema.GetAttributes() {
		if !attribute.IsComputed() || attribute.IsOptional() {
			continue
		}
		kind := attribute.GetType()
		unknown, err := kind.ValueFromTerraform(ctx, tftypes.NewValue(kind.TerraformType(ctx), tftypes.UnknownValue))
		if err != nil {
			resp.Diagnostics.AddAttributeError(path.Root(name), "The result cannot be planned", err.Error())
			return
		}
		resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, path.Root(name), unknown)...)
	}
}
