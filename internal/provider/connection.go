package provider

import (
	"context"
	"errors"
	"os"
	"regexp"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"terraform-provider-k8s/internal/readiness/checks"
	"terraform-provider-k8s/internal/readiness/cluster"
)

type providerModel struct {
	Host                 types.String `tfsdk:"host"`
	Token                types.String `tfsdk:"token"`
	Username             types.String `tfsdk:"username"`
	Password             types.String `tfsdk:"password"`
	ClientCertificate    types.String `tfsdk:"client_certificate"`
	ClientKey            types.String `tfsdk:"client_key"`
	ClusterCACertificate types.String `tfsdk:"cluster_ca_certificate"`
	ProxyURL             types.String `tfsdk:"proxy_url"`
	TLSServerName        types.String `tfsdk:"tls_server_name"`
	ConfigPath           types.String `tfsdk:"config_path"`
	ConfigPaths          types.List   `tfsdk:"config_paths"`
	Context              types.String `tfsdk:"config_context"`
	ContextAuthInfo      types.String `tfsdk:"config_context_auth_info"`
	ContextCluster       types.String `tfsdk:"config_context_cluster"`
	Insecure             types.Bool   `tfsdk:"insecure"`
	IgnoreAnnotations    types.List   `tfsdk:"ignore_annotations"`
	IgnoreLabels         types.List   `tfsdk:"ignore_labels"`
	ProgressFile         types.String `tfsdk:"progress_file"`
	ReportFile           types.String `tfsdk:"report_file"`
	SummaryFile          types.String `tfsdk:"summary_file"`
	Rule                 types.List   `tfsdk:"rule"`
	Exec                 types.List   `tfsdk:"exec"`
	Experiments          types.List   `tfsdk:"experiments"`
}

type execModel struct {
	APIVersion string            `tfsdk:"api_version"`
	Command    string            `tfsdk:"command"`
	Args       []string          `tfsdk:"args"`
	Env        map[string]string `tfsdk:"env"`
}

// connection is a configured provider. It reads no kubeconfig until a resource needs the cluster,
// since that file may be written in the same apply.
type connection struct {
	settings  cluster.Settings
	userAgent string
	// unknown is set while some setting is, and clusterUnknown if that one says which cluster.
	unknown, clusterUnknown bool

	ignoreAnnotations, ignoreLabels []*regexp.Regexp
	rules                           []checks.Target
	files                           outputFiles

	mu     sync.Mutex
	shared *cluster.Client
	key    string
	// refreshed is set once any resource has been read, which no apply does.
	refreshed atomic.Bool
}

func (p *k8sProvider) newConnection(ctx context.Context, config tfsdk.Config, diags *diag.Diagnostics) *connection {
	var m providerModel
	if !load(ctx, config, &m, diags) {
		return nil
	}
	r := reader{ctx, diags}
	setting := func(value types.String) *string {
		if value.IsUnknown() {
			return nil
		}
		return value.ValueStringPointer()
	}
	file := func(value types.String, variable string) string {
		if value.IsNull() {
			return os.Getenv(variable)
		}
		return value.ValueString()
	}
	anyUnknown := func(values ...attr.Value) bool {
		return slices.ContainsFunc(values, func(value attr.Value) bool { return !r.known(value) })
	}
	c := &connection{
		userAgent:      "terraform-provider-k8s/" + p.version,
		clusterUnknown: anyUnknown(m.Host, m.ClusterCACertificate, m.ConfigPath, m.ConfigPaths, m.Context, m.ContextCluster),
		settings: cluster.Settings{
			Host: setting(m.Host), Token: setting(m.Token), Username: setting(m.Username), Password: setting(m.Password),
			ClientCertificate: setting(m.ClientCertificate), ClientKey: setting(m.ClientKey), ClusterCACertificate: setting(m.ClusterCACertificate),
			ProxyURL: setting(m.ProxyURL), TLSServerName: setting(m.TLSServerName), ConfigPath: setting(m.ConfigPath),
			Context: setting(m.Context), ContextAuthInfo: setting(m.ContextAuthInfo), ContextCluster: setting(m.ContextCluster),
			ConfigPaths: parseEach(r, path.Root("config_paths"), m.ConfigPaths, asIs),
		},
		ignoreAnnotations: parseEach(r, path.Root("ignore_annotations"), m.IgnoreAnnotations, regexp.Compile),
		ignoreLabels:      parseEach(r, path.Root("ignore_labels"), m.IgnoreLabels, regexp.Compile),
		rules:             readRules(r, m.Rule),
		files:             outputFiles{file(m.ProgressFile, "KUBE_PROGRESS_FILE"), file(m.ReportFile, "KUBE_REPORT_FILE"), file(m.SummaryFile, "KUBE_SUMMARY_FILE")},
	}
	c.unknown = c.clusterUnknown || anyUnknown(m.Token, m.Username, m.Password, m.ClientCertificate, m.ClientKey, m.ProxyURL,
		m.TLSServerName, m.ContextAuthInfo, m.Insecure, m.Exec, m.IgnoreAnnotations, m.IgnoreLabels, m.Rule)
	if !m.Insecure.IsUnknown() {
		c.settings.Insecure = m.Insecure.ValueBoolPointer()
	}
	if r.known(m.Exec) && len(m.Exec.Elements()) > 0 {
		var plugins []execModel
		if diags.Append(m.Exec.ElementsAs(ctx, &plugins, false)...); !diags.HasError() {
			c.settings.Exec = (*cluster.Exec)(&plugins[0])
		}
	}
	return c
}

// client returns the client that the provider's gates share, and the identity of its cluster.
func (c *connection) client() (*cluster.Client, cluster.Identity, error) {
	if c == nil || c.unknown {
		return nil, cluster.Identity{}, errors.New("the provider's connection settings are not known yet")
	}
	// Read each time: the kubeconfig may have been rewritten for a new cluster, or with a new token, since the last gate.
	resolved, err := c.settings.Resolve()
	if err != nil {
		return nil, cluster.Identity{}, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if resolved.Key != c.key {
		client, err := resolved.Connect(c.userAgent)
		if err != nil {
			return nil, cluster.Identity{}, err
		}
		c.shared, c.key = client, resolved.Key
	}
	return c.shared, resolved.Identity, nil
}

// identity returns the identity of the cluster, if the settings are known and can be read. It dials nothing.
func (c *connection) identity() (identity cluster.Identity, known bool) {
	if c == nil || c.clusterUnknown {
		return cluster.Identity{}, false
	}
	resolved, err := c.settings.Resolve()
	return resolved.Identity, err == nil
}

// connectionOf unwraps what Configure handed out. It is nil until the provider is configured.
func connectionOf(providerData any) *connection {
	c, _ := providerData.(*connection)
	return c
}
