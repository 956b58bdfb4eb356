package provider

import (
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"unicode/utf8"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral/schema"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"k8s.io/apimachinery/pkg/util/validation"

	"terraform-provider-k8s/internal/readiness/checks"
	"terraform-provider-k8s/internal/readiness/kube"
)

type secretEphemeralResource struct {
	connection *connection
}

var (
	_ ephemeral.EphemeralResourceWithConfigure      = (*secretEphemeralResource)(nil)
	_ ephemeral.EphemeralResourceWithValidateConfig = (*secretEphemeralResource)(nil)
)

type secretModel struct {
	Name       types.String `tfsdk:"name"`
	Namespace  types.String `tfsdk:"namespace"`
	Keys       types.List   `tfsdk:"keys"`
	Timeout    types.String `tfsdk:"timeout"`
	Triggers   types.Map    `tfsdk:"triggers"`
	Data       types.Map    `tfsdk:"data"`
	DataBase64 types.Map    `tfsdk:"data_base64"`
}

func (*secretEphemeralResource) Metadata(_ context.Context, req ephemeral.MetadataRequest, resp *ephemeral.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_secret"
}

func (*secretEphemeralResource) Schema(_ context.Context, _ ephemeral.SchemaRequest, resp *ephemeral.SchemaResponse) {
	secretMap := func(description string) schema.MapAttribute {
		return schema.MapAttribute{Computed: true, Sensitive: true, ElementType: types.StringType, MarkdownDescription: description}
	}
	resp.Schema = schema.Schema{
		MarkdownDescription: "Waits until a Secret has the keys that you need, and returns its data. The data is in no plan, state or log. " +
			"Requires Terraform 1.10 or OpenTofu 1.11.",
		Attributes: withoutDefaults[schema.Attribute](attributes{
			"name":      requiredString("The name of the Secret."),
			"namespace": defaultString(defaultNamespace, "The namespace of the Secret."),
			"keys":      optionalList("The keys to wait for. Each must have a value that is not empty. If unset, any one such key is enough."),
			"timeout":   timeoutAttribute(defaultTimeout),
			"triggers": optionalMap("Terraform reads the Secret during the plan unless an argument is unknown. If the same apply creates the Secret, " +
				"put a value here that is unknown in that plan, such as the `id` of a new resource."),
			"data":        secretMap("All the values of the Secret, as text. A value that is not valid UTF-8 is left out."),
			"data_base64": secretMap("All the values of the Secret, in base64."),
		}),
	}
}

func (s *secretEphemeralResource) Configure(_ context.Context, req ephemeral.ConfigureRequest, _ *ephemeral.ConfigureResponse) {
	s.connection = connectionOf(req.ProviderData)
}

// read returns the wait and its probe, which has no client yet.
func (m secretModel) read(r reader) (checks.Spec, *secretProbe) {
	key := kube.Key{
		Namespace: cmp.Or(r.namespace(path.Root("namespace"), m.Namespace), defaultNamespace),
		Name:      parse(r, path.Root("name"), m.Name, parseSecretName),
	}
	spec := checks.Spec{
		Title:       "Secret " + key.String(),
		Namespace:   key.Namespace,
		Timeout:     r.timeout(m.Timeout, defaultTimeout),
		ErrorWindow: defaultErrorWindow,
	}
	return spec, &secretProbe{key: key, requiredKeys: parseEach(r, path.Root("keys"), m.Keys, parseSecretKey)}
}

func parseSecretName(name string) (string, error) {
	if len(validation.IsDNS1123Subdomain(name)) > 0 {
		return name, fmt.Errorf("%q cannot be the name of a Secret, which has lower-case letters, digits, hyphens and dots; "+
			"the namespace has its own argument", name)
	}
	return name, nil
}

func parseSecretKey(key string) (string, error) {
	if len(validation.IsConfigMapKey(key)) > 0 {
		return key, fmt.Errorf("%q cannot be a key of a Secret, which has letters, digits, hyphens, underscores and dots", key)
	}
	return key, nil
}

func (*secretEphemeralResource) ValidateConfig(ctx context.Context, req ephemeral.ValidateConfigRequest, resp *ephemeral.ValidateConfigResponse) {
	var m secretModel
	if load(ctx, req.Config, &m, &resp.Diagnostics) {
		m.read(reader{ctx, &resp.Diagnostics})
	}
}

func (s *secretEphemeralResource) Open(ctx context.Context, req ephemeral.OpenRequest, resp *ephemeral.OpenResponse) {
	var m secretModel
	if !load(ctx, req.Config, &m, &resp.Diagnostics) {
		return
	}
	spec, secret := m.read(reader{ctx, &resp.Diagnostics})
	if resp.Diagnostics.HasError() {
		return
	}
	if s.connection != nil && s.connection.unknown {
		// This is a plan, and the cluster comes in its apply, when Terraform opens the resource again.
		// OpenTofu rejects an unknown result and offers no deferral, so the warning explains its error.
		resp.Diagnostics.AddWarning("The cluster is not known yet, so the Secret is not read in this plan",
			"The provider's settings depend on something that has not been applied. Put one of those settings in triggers. "+
				"Terraform can go on without that, but OpenTofu cannot.")
		m.Data = types.MapUnknown(types.StringType)
		m.DataBase64 = types.MapUnknown(types.StringType)
		resp.Diagnostics.Append(resp.Result.Set(ctx, m)...)
		return
	}

	client, _, err := s.connection.client()
	if err != nil {
		addDiagnostics(notConnected(err), false, &resp.Diagnostics)
		return
	}
	secret.client = client
	spec.Probes = append(spec.Probes, secret.probe())
	outcome, _ := s.connection.wait(ctx, spec, waitHooks{}, &resp.Diagnostics)
	addDiagnostics(outcome, false, &resp.Diagnostics)
	if !outcome.Ready {
		return
	}
	m.setData(secret.readyData())
	resp.Diagnostics.Append(resp.Result.Set(ctx, m)...)
}

func (m *secretModel) setData(data map[string][]byte) {
	texts := map[string]attr.Value{}
	encoded := map[string]attr.Value{}
	for key, value := range data {
		encoded[key] = types.StringValue(base64.StdEncoding.EncodeToString(value))
		if utf8.Valid(value) {
			texts[key] = types.StringValue(string(value))
		}
	}
	m.Data = types.MapValueMust(types.StringType, texts)
	m.DataBase64 = types.MapValueMust(types.StringType, encoded)
}
