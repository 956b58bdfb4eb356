package status

// cloudRows are for projects that manage a cloud's resources.
var cloudRows = []projectRow{
	// Crossplane. A managed resource may be named like any of these, so each is matched in full.
	{group: ".crossplane.io", kinds: crossplaneProviderConfigs, configuration: true},
	{group: ".upbound.io", kinds: crossplaneProviderConfigs, configuration: true},
	{group: "apiextensions.crossplane.io", kinds: "Composition CompositionRevision EnvironmentConfig", configuration: true},
	{group: "pkg.crossplane.io", kinds: "DeploymentRuntimeConfig ControllerConfig ImageConfig Lock", configuration: true},
	// PackageHealth. A package is unhealthy until its pod has started.
	{
		group: "pkg.crossplane.io", kinds: "Provider Configuration Function", requires: []string{"Installed", "Healthy"},
		reasons: meaning(Progressing, "UnhealthyPackageRevision"),
	},
	// These groups hold no managed resources. InactiveManaged marks a definition that is switched off.
	{group: "pkg.crossplane.io"},
	{group: "apiextensions.crossplane.io", reasons: meaning(Ready, "InactiveManagedResource"), ignores: []string{"Responsive"}},
	{group: "ops.crossplane.io"},
	{group: "stacks.crossplane.io"},
	crossplaneManaged(".crossplane.io"),
	crossplaneManaged(".upbound.io"),

	// Config Connector: LifecycleHandler's Handle functions. The rest of a status is the cloud's own vocabulary.
	{group: "core.cnrm.cloud.google.com"},
	{group: ".core.cnrm.cloud.google.com"},
	{group: ".cnrm.cloud.google.com", requires: projectNeedsReady, alone: true},

	// AWS Controllers for Kubernetes: ensureConditions.
	{group: ".services.k8s.aws", requires: []string{"ACK.ResourceSynced"}, troubles: []string{"ACK.Recoverable"}, ignores: []string{"ACK.Advisory"}},
}

const crossplaneProviderConfigs = "ProviderConfig ClusterProviderConfig ProviderConfigUsage ClusterProviderConfigUsage StoreConfig"

// crossplaneManaged is the row of managed resources. Synced says only that the cloud took the request,
// and atProvider is the cloud's own vocabulary. Upjet leaves Ready alone through an update, and tells
// of that in AsyncOperationOngoingCondition and LastAsyncOperationCondition.
func crossplaneManaged(group string) projectRow {
	return projectRow{group: group, requires: projectNeedsReady, vetoes: []string{"AsyncOperation", "LastAsyncOperation"}, ignores: []string{"atProvider"}}
}
