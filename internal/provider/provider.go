// Package provider is the only package that knows Terraform. It owns the schemas, the translation
// of configuration into a plan.Spec, and what is stored after a wait.
package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework-validators/listvalidator"
	"github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

type k8sProvider struct {
	version string
}

var (
	_ provider.ProviderWithActions            = (*k8sProvider)(nil)
	_ provider.ProviderWithEphemeralResources = (*k8sProvider)(nil)
	_ provider.ProviderWithFunctions          = (*k8sProvider)(nil)
	_ provider.ProviderWithValidateConfig     = (*k8sProvider)(nil)
)

// NewServer returns the provider as Terraform speaks to it.
func NewServer(version string) tfprotov6.ProviderServer {
	return providerserver.NewProtocol6(&k8sProvider{version: version})()
}

func (p *k8sProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName, resp.Version = "k8s", p.version
}

func (*k8sProvider) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	text := func(description string) schema.Attribute {
		return schema.StringAttribute{Optional: true, MarkdownDescription: description}
	}
	secret := func(description string) schema.Attribute {
		return schema.StringAttribute{Optional: true, Sensitive: true, MarkdownDescription: description}
	}
	list := func(description string) schema.Attribute {
		return schema.ListAttribute{Optional: true, ElementType: types.StringType, MarkdownDescription: description}
	}
	resp.Schema = schema.Schema{
		MarkdownDescription: "Holds an apply until things in Kubernetes are really ready.",
		Attributes: map[string]schema.Attribute{
			"host":                     text("The URL of the API server. `KUBE_HOST`."),
			"token":                    secret("A bearer token. One that expires during a wait cannot be renewed; `exec` can. `KUBE_TOKEN`."),
			"username":                 text("The user for basic authentication. `KUBE_USER` or `KUBE_USERNAME`."),
			"password":                 secret("The password for basic authentication. `KUBE_PASSWORD`."),
			"client_certificate":       text("A client certificate, as PEM. `KUBE_CLIENT_CERT_DATA`."),
			"client_key":               secret("The key of the client certificate, as PEM. `KUBE_CLIENT_KEY_DATA`."),
			"cluster_ca_certificate":   text("The cluster's CA, as PEM. `KUBE_CLUSTER_CA_CERT_DATA`."),
			"proxy_url":                text("An `http`, `https` or `socks5` proxy. `KUBE_PROXY_URL`."),
			"tls_server_name":          text("The name to expect in the server's certificate. `KUBE_TLS_SERVER_NAME`."),
			"config_path":              text("A kubeconfig file. `~` is expanded. `KUBE_CONFIG_PATH`."),
			"config_paths":             list("Kubeconfig files to merge, if `config_path` is not set. `KUBE_CONFIG_PATHS`."),
			"config_context":           text("The kubeconfig's context, in place of its current one. `KUBE_CTX`."),
			"config_context_auth_info": text("The kubeconfig's user, in place of the context's. `KUBE_CTX_AUTH_INFO`."),
			"config_context_cluster":   text("The kubeconfig's cluster, in place of the context's. `KUBE_CTX_CLUSTER`."),
			"insecure": schema.BoolAttribute{
				Optional: true, MarkdownDescription: "Whether to skip verifying the server's certificate. `KUBE_INSECURE`.",
			},
			"ignore_annotations": list("Regular expressions for annotation keys to leave out when manifests are compared."),
			"ignore_labels":      list("Regular expressions for label keys to leave out when manifests are compared."),
			"progress_file":      text("A path that progress lines are appended to. `/dev/tty` shows them live. `KUBE_PROGRESS_FILE`."),
			"report_file":        text("A path to which each finished wait, passed or not, appends one line of JSON. `KUBE_REPORT_FILE`."),
			"summary_file":       text("A path to which each finished wait appends its report as Markdown, for a job summary. `KUBE_SUMMARY_FILE`."),
		},
		Blocks: map[string]schema.Block{
			"rule": kindRuleSchema(),
			"exec": schema.ListNestedBlock{
				MarkdownDescription: "A credential plugin, which is run again whenever its credential expires. At most one.",
				Validators:          []validator.List{listvalidator.SizeAtMost(1)},
				NestedObject: schema.NestedBlockObject{Attributes: map[string]schema.Attribute{
					"api_version": schema.StringAttribute{Required: true, MarkdownDescription: "Such as `client.authentication.k8s.io/v1beta1`."},
					"command":     schema.StringAttribute{Required: true, MarkdownDescription: "The program to run."},
					"args":        list("Its arguments."),
					"env":         schema.MapAttribute{Optional: true, ElementType: types.StringType, MarkdownDescription: "Further environment variables for it."},
				}},
			},
			"experiments": schema.ListNestedBlock{
				MarkdownDescription: "Does nothing. It is accepted so that a `kubernetes` provider block can be pasted in.",
				NestedObject: schema.NestedBlockObject{Attributes: map[string]schema.Attribute{
					"manifest_resource": schema.BoolAttribute{Optional: true, MarkdownDescription: "Does nothing."},
				}},
			},
		},
	}
}

func (p *k8sProvider) ValidateConfig(ctx context.Context, req provider.ValidateConfigRequest, resp *provider.ValidateConfigResponse) {
	p.newConnection(ctx, req.Config, &resp.Diagnostics)
}

// Configure dials nothing and never defers: OpenTofu offers deferral and then makes it an error.
func (p *k8sProvider) Configure(ctx context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	c := p.newConnection(ctx, req.Config, &resp.Diagnostics)
	resp.ResourceData = c
	resp.DataSourceData = c
	resp.EphemeralResourceData = c
	resp.ActionData = c
}

func (*k8sProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{
		func() resource.Resource { return &waitReadyResource{} },
		func() resource.Resource { return &waitDeletedResource{} },
		func() resource.Resource { return &crdResource{} },
	}
}

func (*k8sProvider) DataSources(context.Context) []func() datasource.DataSource {
	return []func() datasource.DataSource{func() datasource.DataSource { return &statusDataSource{} }}
}

func (*k8sProvider) EphemeralResources(context.Context) []func() ephemeral.EphemeralResource {
	return []func() ephemeral.EphemeralResource{func() ephemeral.EphemeralResource { return &secretEphemeralResource{} }}
}

func (*k8sProvider) Actions(context.Context) []func() action.Action {
	return []func() action.Action{func() action.Action { return &waitReadyAction{} }}
}

func (*k8sProvider) Functions(context.Context) []func() function.Function {
	return []func() function.Function{
		func() function.Function { return statusFunction{} },
		func() function.Function { return diffFunction{} },
	}
}
