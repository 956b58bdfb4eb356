package status

var projectNeedsReady = []string{"Ready"}

// projectRows holds what the conventions cannot know of widely used projects. A kind that has no
// row is one that the conventions get right.
var projectRows = []projectRow{
	// cert-manager. A Certificate's reasons say why it is being issued; Issuing=False tells of failure.
	{group: "cert-manager.io", kinds: "Certificate", requires: projectNeedsReady, reasons: map[string]State{
		"DoesNotExist": Progressing, "MissingData": Progressing, "Expired": Progressing,
		"InvalidKeyPair": Progressing, "InvalidCertificate": Progressing,
	}},
	{group: "cert-manager.io", kinds: "CertificateRequest", requires: projectNeedsReady, reasons: map[string]State{
		"Pending": Progressing, "Failed": Failed, "Denied": Failed,
	}},
	{group: "cert-manager.io", kinds: "Issuer ClusterIssuer", falseFails: true, reasons: map[string]State{"Pending": Progressing}},
	// In ACME, "ready" means ready to be finalized.
	{group: "acme.cert-manager.io", alone: true, fields: []projectField{{
		path: "state", message: "reason",
		states: map[string]State{"valid": Ready, "invalid": Failed, "errored": Failed, "expired": Failed},
	}}},

	// Gateway API. Accepted comes well before Programmed.
	{group: "gateway.networking.k8s.io", kinds: "ReferenceGrant", configuration: true},
	{group: "gateway.networking.k8s.io", kinds: "Gateway", requires: []string{"Programmed"}, reasons: map[string]State{
		"PortUnavailable": Failing, "AddressNotUsable": Failing,
	}},
	{group: "gateway.networking.k8s.io", reasons: map[string]State{
		"NoMatchingParent": Failing, "NoMatchingListenerHostname": Failing,
	}},

	// Argo CD, Rollouts and Workflows.
	{group: "argoproj.io", kinds: "AppProject CronWorkflow *WorkflowTemplate *AnalysisTemplate WorkflowEventBinding", configuration: true},
	{
		group: "argoproj.io", kinds: "Application",
		ignores: []string{"health", "sync", "operationState", "resources"},
		fields: []projectField{
			{path: "health.status", message: "health.message", states: map[string]State{
				"Healthy": Ready, "Degraded": Failing, "Suspended": Suspended,
			}},
			{path: "sync.status", states: map[string]State{"Synced": Ready}},
			{path: "operationState.phase", message: "operationState.message", states: map[string]State{
				"": Ready, "Succeeded": Ready, "Failed": Failing, "Error": Failing,
			}},
		},
	},
	// Its applications are objects of their own, and may be meant for syncing by hand.
	{group: "argoproj.io", kinds: "ApplicationSet", ignores: []string{"resources"}},
	{group: "argoproj.io", kinds: "Workflow AnalysisRun Experiment", alone: true, fields: []projectField{{
		path: "phase", message: "message",
		states: map[string]State{"Succeeded": Ready, "Successful": Ready, "Failed": Failed, "Error": Failed, "Inconclusive": Failing},
	}}},

	// Flux.
	{group: "notification.toolkit.fluxcd.io", kinds: "Alert Provider", configuration: true},
	{group: "source.toolkit.fluxcd.io", kinds: "HelmRepository", specType: "oci", configuration: true},
	{group: ".toolkit.fluxcd.io", requires: projectNeedsReady, ignores: []string{"Drifted"}},

	// Crossplane. Synced says only that the cloud took the request, and atProvider is the cloud's own
	// vocabulary.
	{group: ".crossplane.io", kinds: projectCrossplaneConfiguration, configuration: true},
	{group: ".upbound.io", kinds: projectCrossplaneConfiguration, configuration: true},
	{group: "pkg.crossplane.io", kinds: "Provider Configuration Function", requires: []string{"Installed", "Healthy"}, reasons: map[string]State{
		// A package is unhealthy until its pod has started.
		"UnhealthyPackageRevision": Progressing,
	}},
	// These groups hold no managed resources.
	{group: "pkg.crossplane.io"},
	{group: "apiextensions.crossplane.io"},
	{group: "ops.crossplane.io"},
	{group: "stacks.crossplane.io"},
	{group: ".crossplane.io", requires: projectNeedsReady, ignores: []string{"atProvider"}},
	{group: ".upbound.io", requires: projectNeedsReady, ignores: []string{"atProvider"}},

	// External Secrets. Older releases append a condition of another type at each change.
	{group: "external-secrets.io", kinds: "ClusterExternalSecret", lastConditionOnly: true},
	{group: "generators.external-secrets.io", configuration: true},

	// Knative. Ready sums up the rest, and Active is False on a revision that has scaled to zero.
	{group: ".knative.dev", kinds: "ClusterDomainClaim Image", configuration: true},
	// The operator alone says False while it installs.
	{group: "operator.knative.dev", requires: projectNeedsReady},
	{group: ".knative.dev", requires: projectNeedsReady, alone: true, falseFails: true},

	// Tekton.
	{group: "tekton.dev", kinds: "Task ClusterTask Pipeline StepAction VerificationPolicy", configuration: true},
	{group: "triggers.tekton.dev", kinds: "Trigger *TriggerBinding TriggerTemplate *Interceptor", configuration: true},

	// KEDA. Active only says whether there is load, and Fallback that its metrics cannot be read.
	{group: "keda.sh", kinds: "*TriggerAuthentication", configuration: true},
	{group: "keda.sh", requires: projectNeedsReady, troubles: []string{"Fallback"}, ignores: []string{"Active"}},

	// Karpenter. A drifted node still works.
	{group: "karpenter.sh", kinds: "NodePool NodeClaim", requires: projectNeedsReady, alone: true, falseFails: true},
	{group: "karpenter.k8s.aws", kinds: "EC2NodeClass", requires: projectNeedsReady, alone: true, falseFails: true},

	// Cluster API. A Provisioned machine has not yet joined as a node.
	{group: ".cluster.x-k8s.io", kinds: "*Template *Identity ClusterResourceSetBinding", configuration: true},
	{group: "cluster.x-k8s.io", kinds: "ClusterClass MachineDrainRule", configuration: true},
	{group: "cluster.x-k8s.io", kinds: "MachineHealthCheck", requires: []string{"RemediationAllowed"}, falseFails: true},
	{group: "cluster.x-k8s.io", kinds: "Machine", fields: []projectField{{
		path: "phase", message: "failureMessage", states: map[string]State{"Running": Ready, "Failed": Failing},
	}}},

	// Prometheus Operator. Reconciled comes before any pod is up.
	{group: "monitoring.coreos.com", kinds: "ServiceMonitor PodMonitor Probe PrometheusRule ScrapeConfig AlertmanagerConfig", configuration: true},
	{group: "monitoring.coreos.com", requires: []string{"Available"}},

	// CloudNativePG. A cluster's phase is a sentence.
	{group: "postgresql.cnpg.io", kinds: "ScheduledBackup *ImageCatalog", configuration: true},
	{group: "postgresql.cnpg.io", kinds: "Cluster", ignores: []string{"phase", "ContinuousArchiving"}, fields: []projectField{{
		path: "phase", message: "phaseReason", states: map[string]State{
			"Cluster in healthy state":                               Ready,
			"Waiting for user action":                                Suspended,
			"Failing over":                                           Failing,
			"Unable to create required cluster objects":              Failing,
			"Cluster is unrecoverable and needs manual intervention": Failing,
		},
	}}},
	{group: "postgresql.cnpg.io", kinds: "Database Publication Subscription", alone: true, fields: []projectField{{
		path: "applied", message: "message", states: map[string]State{"true": Ready, "false": Failing},
	}}},

	// Strimzi. The Kafka object answers for its node pools.
	{group: "kafka.strimzi.io", kinds: "KafkaNodePool", configuration: true},

	// Elastic. Everything but Elasticsearch is red until its first pod is up.
	{group: "elasticsearch.k8s.elastic.co", kinds: "Elasticsearch", alone: true, fields: []projectField{
		{path: "phase", states: map[string]State{"Ready": Ready, "Invalid": Failing, "Stalled": Failing}},
		{path: "health", states: map[string]State{"green": Ready, "red": Failing}},
	}},
	{
		group: ".k8s.elastic.co", kinds: "Kibana ApmServer EnterpriseSearch ElasticMapsServer Agent Beat",
		ignores: []string{"health"}, fields: []projectField{{path: "health", states: map[string]State{"green": Ready}}},
	},

	// Istio writes a status only where that has been switched on.
	{group: "networking.istio.io", configuration: true},
	{group: "security.istio.io", configuration: true},
	{group: "telemetry.istio.io", configuration: true},
	{group: "extensions.istio.io", configuration: true},

	// Config Connector. The rest of a status is the cloud's own vocabulary.
	{group: "core.cnrm.cloud.google.com"},
	{group: ".core.cnrm.cloud.google.com"},
	{group: ".cnrm.cloud.google.com", requires: projectNeedsReady, alone: true},

	// AWS Controllers for Kubernetes.
	{group: ".services.k8s.aws", requires: []string{"ACK.ResourceSynced"}, troubles: []string{"ACK.Recoverable"}},

	// Volume snapshots.
	{group: ".storage.k8s.io", kinds: "VolumeSnapshotClass VolumeGroupSnapshotClass", configuration: true},
	{
		group: ".storage.k8s.io", kinds: "VolumeSnapshot VolumeSnapshotContent VolumeGroupSnapshot VolumeGroupSnapshotContent",
		fields: []projectField{{path: "readyToUse", states: map[string]State{"true": Ready}}},
	},
}

const projectCrossplaneConfiguration = `*ProviderConfig *ProviderConfigUsage StoreConfig Composition CompositionRevision
	EnvironmentConfig DeploymentRuntimeConfig ControllerConfig ImageConfig Lock`
