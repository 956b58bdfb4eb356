package provider

import (
	"context"
	"errors"
	"os"
	"regexp"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"terraform-provider-k8s/internal/readiness/catalog"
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
	Rules                types.List   `tfsdk:"rules"`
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
// since the same apply may write that file.
type connection struct {
	resolver  *cluster.Resolver
	userAgent string
	// unknown is set while any setting that a wait needs is unknown.
	unknown bool
	// clusterUnknown is set while a setting that says which cluster is unknown.
	clusterUnknown bool

	ignoreAnnotations, ignoreLabels []*regexp.Regexp
	rules                           []checks.Target
	ruleFiles                       catalog.Files
	files                           outputFiles

	// refreshed is set once any resource has been read, which never happens in an apply.
	refreshed atomic.Bool

	mu sync.Mutex
	// shared is the client of all the gates, and sharedKey identifies its settings.
	shared    *cluster.Client
	sharedKey string
}

func (p *k8sProvider) newConnection(ctx context.Context, config tfsdk.Config, diags *diag.Diagnostics) *connection {
	var m providerModel
	if !load(ctx, config, &m, diags) {
		return nil
	}
	r := reader{ctx, diags}
	clusterKnown := r.known(m.Host, m.ClusterCACertificate, m.ConfigPath, m.ConfigPaths, m.Context, m.ContextCluster)
	accessKnown := r.known(m.Token, m.Username, m.Password, m.ClientCertificate, m.ClientKey, m.Exec, m.ContextAuthInfo,
		m.ProxyURL, m.TLSServerName, m.Insecure)
	rulesKnown := r.known(m.IgnoreAnnotations, m.IgnoreLabels, m.Rule, m.Rules)
	return &connection{
		resolver:          cluster.NewResolver(m.settings(r)),
		userAgent:         "terraform-provider-k8s/" + p.version,
		unknown:           !clusterKnown || !accessKnown || !rulesKnown,
		clusterUnknown:    !clusterKnown,
		ignoreAnnotations: parseEach(r, path.Root("ignore_annotations"), m.IgnoreAnnotations, regexp.Compile),
		ignoreLabels:      parseEach(r, path.Root("ignore_labels"), m.IgnoreLabels, regexp.Compile),
		rules:             readRules(r, m.Rule),
		ruleFiles:         readRuleFiles(r, m.Rules),
		files: outputFiles{
			progress: valueOrEnv(m.ProgressFile, "KUBE_PROGRESS_FILE"),
			report:   valueOrEnv(m.ReportFile, "KUBE_REPORT_FILE"),
			summary:  valueOrEnv(m.SummaryFile, "KUBE_SUMMARY_FILE"),
		},
	}
}

// settings leaves unknown arguments unset.
func (m providerModel) settings(r reader) cluster.Settings {
	settings := cluster.Settings{
		Host:                 knownString(m.Host),
		Token:                knownString(m.Token),
		Username:             knownString(m.Username),
		Password:             knownString(m.Password),
		ClientCertificate:    knownString(m.ClientCertificate),
		ClientKey:            knownString(m.ClientKey),
		ClusterCACertificate: knownString(m.ClusterCACertificate),
		ProxyURL:             knownString(m.ProxyURL),
		TLSServerName:        knownString(m.TLSServerName),
		ConfigPath:           knownString(m.ConfigPath),
		ConfigPaths:          parseEach(r, path.Root("config_paths"), m.ConfigPaths, asIs),
		Context:              knownString(m.Context),
		ContextAuthInfo:      knownString(m.ContextAuthInfo),
		ContextCluster:       knownString(m.ContextCluster),
	}
	if given(m.Insecure) {
		settings.Insecure = m.Insecure.ValueBoolPointer()
	}
	if r.known(m.Exec) && len(m.Exec.Elements()) > 0 {
		var plugins []execModel
		r.diags.Append(m.Exec.ElementsAs(r.ctx, &plugins, false)...)
		if !r.diags.HasError() {
			settings.Exec = (*cluster.Exec)(&plugins[0])
		}
	}
	return settings
}

func knownString(value types.String) *string {
	if !given(value) {
		return nil
	}
	return value.ValueStringPointer()
}

func valueOrEnv(value types.String, variable string) string {
	if value.IsNull() {
		return os.Getenv(variable)
	}
	return value.ValueString()
}

// client returns the client that the provider's gates share, and the identity of its cluster.
func (c *connection) client() (*cluster.Client, cluster.Identity, error) {
	if c == nil || c.unknown {
		return nil, cluster.Identity{}, errors.New("the provider's connection settings are not known yet")
	}
	// The kubeconfig may have been rewritten since the last gate, for a new cluster or with a new token.
	resolved, err := c.resolver.Resolve()
	if err != nil {
		return nil, cluster.Identity{}, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if resolved.Key != c.sharedKey {
		client, err := resolved.Connect(c.userAgent)
		if err != nil {
			return nil, cluster.Identity{}, err
		}
		c.shared = client
		c.sharedKey = resolved.Key
	}
	return c.shared, resolved.Identity, nil
}

// identity returns the identity of the cluster, if the settings are known and can be read. It dials nothing.
func (c *connection) identity() (identity cluster.Identity, known bool) {
	if c == nil || c.clusterUnknown {
		return cluster.Identity{}, false
	}
	resolved, err := c.resolver.Resolve()
	return resolved.Identity, err == nil
}

// connectionOf unwraps what Configure handed out. It is nil until the provider is configured.
func connectionOf(providerData any) *connection {
	c, _ := providerData.(*connection)
	return c
}
