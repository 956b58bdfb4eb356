package status

import (
	"slices"
	"testing"
)

func TestProjectRows(t *testing.T) {
	c := conditionsYAML
	status := func(fields string) string { return "status: {" + fields + "}" }
	used := make([]bool, len(projectRows))
	for _, tc := range []struct {
		kind, fields string
		want         State
	}{
		{"Certificate.cert-manager.io", status(c("Ready=False/MissingData", "Issuing=True/MissingData")), Progressing},
		{"Certificate.cert-manager.io", status(c("Ready=False/DoesNotExist", "Issuing=False/Failed")), Failing},
		{"Certificate.cert-manager.io", status(c("Ready=True/Ready@2")), Ready},
		{"CertificateRequest.cert-manager.io", status(c("Approved=True")), Progressing},
		{"CertificateRequest.cert-manager.io", status(c("Ready=False/Denied")), Failed},
		{"ClusterIssuer.cert-manager.io", status(c("Ready=False/Vault")), Failing},
		{"Order.acme.cert-manager.io", status("state: ready"), Progressing},
		{"Order.acme.cert-manager.io", status("state: valid"), Ready},

		{"ReferenceGrant.gateway.networking.k8s.io", "", Ready},
		{"Gateway.gateway.networking.k8s.io", status(c("Accepted=True")), Progressing},
		{"Gateway.gateway.networking.k8s.io", status(c("Accepted=True", "Programmed=False/AddressNotAssigned")), Progressing},
		{"Gateway.gateway.networking.k8s.io", status(c("Accepted=True", "Programmed=True")), Ready},
		{"HTTPRoute.gateway.networking.k8s.io", status("parents: [{" + c("Accepted=False/NoMatchingParent") + "}]"), Failing},

		{"ClusterWorkflowTemplate.argoproj.io", "", Ready},
		{"CronWorkflow.argoproj.io", status(c("SpecError=True")), Failing},
		{"Application.argoproj.io", status("health: {status: Healthy}, sync: {status: Synced}"), Ready},
		{"Application.argoproj.io", status("health: {status: Healthy}, sync: {status: OutOfSync}"), Progressing},
		{"Application.argoproj.io", status("health: {status: Missing}, sync: {status: OutOfSync}"), Progressing},
		{"Application.argoproj.io", status("health: {status: Healthy}, sync: {status: Synced}, operationState: {phase: Running}"), Progressing},
		{"Application.argoproj.io", status("health: {status: Healthy}, conditions: [{type: ComparisonError}]"), Failing},
		{"ApplicationSet.argoproj.io", status(c("ResourcesUpToDate=True") + ", resources: [{status: OutOfSync}]"), Ready},
		{"Workflow.argoproj.io", status("phase: Error"), Failed},
		{"AnalysisRun.argoproj.io", status("phase: Successful"), Ready},
		{"Rollout.argoproj.io", status(`observedGeneration: "2", phase: Paused, ` + c("Available=True")), Suspended},

		{"Alert.notification.toolkit.fluxcd.io", "", Ready},
		{"Alert.notification.toolkit.fluxcd.io", status(c("Ready=Unknown")), Progressing},
		{"HelmRepository.source.toolkit.fluxcd.io", "spec: {type: oci}", Ready},
		{"HelmRepository.source.toolkit.fluxcd.io", "", Progressing},
		{"HelmRelease.helm.toolkit.fluxcd.io", status(c("Ready=True", "Drifted=True")), Ready},

		{"Composition.apiextensions.crossplane.io", "", Ready},
		{"ProviderConfig.gcp.upbound.io", status("users: 3"), Ready},
		{"Provider.pkg.crossplane.io", status(c("Installed=True")), Progressing},
		{"Provider.pkg.crossplane.io", status(c("Installed=True", "Healthy=False/UnhealthyPackageRevision")), Progressing},
		{"ProviderRevision.pkg.crossplane.io", status(c("Healthy=True")), Ready},
		{"CompositeResourceDefinition.apiextensions.crossplane.io", status(c("Established=True")), Ready},
		{"Operation.ops.crossplane.io", status(c("Succeeded=True")), Ready},
		{"StackInstall.stacks.crossplane.io", status("conditionedStatus: {" + c("Ready=True") + "}"), Ready},
		{"Release.helm.crossplane.io", status(c("Synced=True")), Progressing},
		{"Key.kms.gcp.upbound.io", status(c("Synced=True", "Ready=True") + ", atProvider: {state: PENDING}"), Ready},

		{"ClusterExternalSecret.external-secrets.io", status(c("NotReady=True", "Ready=True")), Ready},
		{"ClusterExternalSecret.external-secrets.io", status(c("Ready=True", "NotReady=True")), Progressing},
		{"Password.generators.external-secrets.io", "", Ready},

		{"ClusterDomainClaim.networking.internal.knative.dev", "", Ready},
		{"KnativeServing.operator.knative.dev", status(c("Ready=False/NotReady")), Progressing},
		{"Service.serving.knative.dev", status(c("Ready=False/ExitCode1")), Failing},
		{"Service.serving.knative.dev", status(c("Ready=Unknown/RevisionMissing")), Progressing},
		{"Revision.serving.knative.dev", status(c("Ready=True", "Active=False/TimedOut")), Ready},

		{"Pipeline.tekton.dev", "", Ready},
		{"PipelineRun.tekton.dev", status(c("Succeeded=False/CouldntGetTask")), Failed},
		{"ClusterTriggerBinding.triggers.tekton.dev", "", Ready},

		{"TriggerAuthentication.keda.sh", "", Ready},
		{"ScaledObject.keda.sh", status(c("Ready=True", "Active=False/ScalerNotActive", "Fallback=False/NoFallbackFound")), Ready},
		{"ScaledObject.keda.sh", status(c("Ready=True", "Fallback=True")), Failing},

		{"NodeClaim.karpenter.sh", status(c("Ready=True", "Drifted=True")), Ready},
		{"EC2NodeClass.karpenter.k8s.aws", status(c("Ready=False")), Failing},

		{"KubeadmConfigTemplate.bootstrap.cluster.x-k8s.io", "", Ready},
		{"ClusterClass.cluster.x-k8s.io", "", Ready},
		{"MachineHealthCheck.cluster.x-k8s.io", status(c("RemediationAllowed=True")), Ready},
		{"Machine.cluster.x-k8s.io", status("phase: Provisioned, " + c("Ready=True")), Progressing},

		{"ServiceMonitor.monitoring.coreos.com", "", Ready},
		{"Alertmanager.monitoring.coreos.com", status(c("Reconciled=True")), Progressing},
		{"Alertmanager.monitoring.coreos.com", status(c("Reconciled=True", "Available=True")), Ready},

		{"ScheduledBackup.postgresql.cnpg.io", "", Ready},
		{"Cluster.postgresql.cnpg.io", status("phase: Cluster in healthy state, " + c("Ready=True", "LastBackupSucceeded=False/LastBackupFailed")), Ready},
		{"Cluster.postgresql.cnpg.io", status("phase: Setting up primary"), Progressing},
		{"Database.postgresql.cnpg.io", status("applied: false"), Failing},

		{"RabbitmqCluster.rabbitmq.com", status("quorumStatus: unavailable, " + c("AllReplicasReady=True")), Ready},
		{"KafkaNodePool.kafka.strimzi.io", status("replicas: 3"), Ready},
		{"Kafka.kafka.strimzi.io", status(c("NotReady=True/Creating")), Progressing},

		{"Elasticsearch.elasticsearch.k8s.elastic.co", status("phase: Ready, health: green"), Ready},
		{"Elasticsearch.elasticsearch.k8s.elastic.co", status("phase: MigratingData, health: green"), Progressing},
		{"Kibana.kibana.k8s.elastic.co", status("health: red"), Progressing},

		{"VirtualService.networking.istio.io", "", Ready},
		{"AuthorizationPolicy.security.istio.io", "", Ready},
		{"Telemetry.telemetry.istio.io", "", Ready},
		{"WasmPlugin.extensions.istio.io", "", Ready},

		{"ConfigConnector.core.cnrm.cloud.google.com", status("healthy: true"), Ready},
		{"ControllerResource.customize.core.cnrm.cloud.google.com", status("healthy: true"), Ready},
		{"ComputeInstance.compute.cnrm.cloud.google.com", status("currentStatus: TERMINATED, state: STOPPED, " + c("Ready=True")), Ready},

		{"Queue.sqs.services.k8s.aws", status(c("ACK.ResourceSynced=True")), Ready},
		{"Queue.sqs.services.k8s.aws", status(c("ACK.Recoverable=True")), Failing},
		{"Queue.sqs.services.k8s.aws", status(c("ACK.Terminal=True")), Failing},

		{"Kustomization.kustomize.toolkit.fluxcd.io", status("observedGeneration: -1, " + c("Ready=False/BuildFailed@2")), Failing},
		{"Kustomization.kustomize.toolkit.fluxcd.io", status("observedGeneration: 1, " + c("Ready=False/BuildFailed@1")), Progressing},
		{"Kustomization.kustomize.toolkit.fluxcd.io", status("observedGeneration: 1, " + c("Ready=True@2")), Progressing},
		{"HelmRelease.helm.toolkit.fluxcd.io", status(c("Ready=True", "TestSuccess=False/TestFailed")), Ready},
		{"Application.argoproj.io", "spec: {source: {targetRevision: v2}}, " + status("health: {status: Healthy}, sync: {status: Synced, comparedTo: {source: {targetRevision: v1}}}"), Progressing},
		{"Application.argoproj.io", "spec: {sources: [{path: a, directory: {recurse: false}}]}, " +
			status("health: {status: Healthy}, sync: {status: Synced, comparedTo: {source: {repoURL: ''}, sources: [{path: a}]}}"), Ready},
		{"Application.argoproj.io", "operation: {sync: {}}, " + status("health: {status: Healthy}, sync: {status: Synced}"), Progressing},
		{"TaskRun.tekton.dev", status(c("Succeeded=False/StoppedRunningFinally")), Failed},
		{"IdentityProviderConfig.eks.aws.upbound.io", "", Progressing},
		{"Lock.management.azure.upbound.io", "", Progressing},
		{"ProviderConfig.helm.crossplane.io", "", Ready},
		{"ImageConfig.pkg.crossplane.io", "", Ready},
		{"ManagedResourceDefinition.apiextensions.crossplane.io", status(c("Established=False/InactiveManagedResource")), Ready},
		{"Cluster.eks.aws.upbound.io", status(c("Ready=True", "Synced=True", "AsyncOperation=False/Ongoing")), Progressing},
		{"Cluster.eks.aws.upbound.io", status(c("Ready=True", "Synced=True", "LastAsyncOperation=False/AsyncUpdateFailure")), Failing},
		{"Gateway.gateway.networking.k8s.io", status(`conditions: [{type: Programmed, status: "False", reason: AddressNotAssigned, message: failed to assign one}]`), Progressing},
		{"GatewayClass.gateway.networking.k8s.io", status(c("Accepted=True", "SupportedVersion=False/UnsupportedVersion")), Ready},
		{"Cluster.cluster.x-k8s.io", status("phase: Provisioning, " + c("Available=False/NotAvailable", "RemoteConnectionProbe=False/ProbeFailed")), Progressing},
		{"ApiServerSource.sources.knative.dev", status(c("Ready=False/MinimumReplicasUnavailable")), Progressing},
		{"ScaledJob.keda.sh", status(c("Ready=Unknown/PartialTriggerError")), Failing},
		{"Prometheus.monitoring.coreos.com", status(c("Available=False/StatefulSetNotFound")), Progressing},
		{"Pooler.postgresql.cnpg.io", "spec: {instances: 2}, " + status("instances: 2"), Ready},
		{"Pooler.postgresql.cnpg.io", "spec: {instances: 2}, " + status("phase: active"), Progressing},
		{"Cluster.postgresql.cnpg.io", status("phase: Invalid cluster definition"), Failing},
		{"Kibana.kibana.k8s.elastic.co", "spec: {count: 3}, " + status("health: green, count: 3, availableNodes: 2"), Progressing},
		{"Logstash.logstash.k8s.elastic.co", status("health: red"), Progressing},
		{"ExternalSecret.external-secrets.io", status("syncedResourceVersion: 1-9f, " + c("Ready=True")), Progressing},
		{"ExternalSecret.external-secrets.io", status("syncedResourceVersion: 1-9f, " + c("Ready=False/SecretSyncedError")), Failing},
		{"ExternalSecret.external-secrets.io", "spec: {refreshInterval: 0s}, " + status("syncedResourceVersion: 1-9f, "+c("Ready=True")), Ready},
		{"Certificate.cert-manager.io", status(c("Ready=False/InvalidCertificateRequest")), Progressing},

		{"IPPool.crd.projectcalico.org", "", Ready},
		{"KongPlugin.configuration.konghq.com", "", Ready},
		{"EnvoyProxy.gateway.envoyproxy.io", "", Ready},
		{"EnvoyProxy.gateway.envoyproxy.io", status("ancestors: [{" + c("Accepted=False/InvalidParameters") + "}]"), Failing},
		{"TargetGroupBinding.elbv2.k8s.aws", status("observedGeneration: 2"), Ready},
		{"ClusterPolicy.nvidia.com", status(c("Ready=False/Error", "Error=True/OperandNotReady")), Progressing},
		{"ClusterPolicy.nvidia.com", status(c("Ready=False/Error", "Error=True/ReconcileFailed")), Failing},
		{"BackupStorageLocation.velero.io", status("phase: Unavailable"), Failing},
		{"Schedule.velero.io", status("phase: FailedValidation"), Failing},
		{"ClusterPolicy.kyverno.io", status(c("Ready=False/Failed")), Progressing},
		{"ValidatingPolicy.policies.kyverno.io", status("conditionStatus: {ready: false, " + c("WebhookConfigured=False/Failed") + "}"), Progressing},
		{"CleanupPolicy.kyverno.io", "", Ready},
		{"Instrumentation.opentelemetry.io", "", Ready},
		{"Grafana.grafana.integreatly.org", status("stage: service, stageStatus: success"), Progressing},
		{"Grafana.grafana.integreatly.org", status("stage: complete, stageStatus: failed, lastMessage: connection refused"), Progressing},
		{"Grafana.grafana.integreatly.org", status("stage: complete, stageStatus: failed, lastMessage: wrong password"), Failing},

		{"VolumeSnapshotClass.snapshot.storage.k8s.io", "", Ready},
		{"VolumeSnapshot.snapshot.storage.k8s.io", status("boundVolumeSnapshotContentName: x"), Progressing},
		{"VolumeSnapshot.snapshot.storage.k8s.io", status("readyToUse: true"), Ready},
	} {
		obj := customObject(t, tc.kind, tc.fields)
		if got := Custom(obj, false); got.State != tc.want {
			t.Errorf("%s {%s}: got %s: %s; want %s", tc.kind, tc.fields, got.State, got.Message, tc.want)
		}
		row := projectRowFor(obj)
		if i := slices.IndexFunc(projectRows, func(other projectRow) bool {
			return other.group == row.group && other.kinds == row.kinds && other.specType == row.specType
		}); i >= 0 {
			used[i] = true
		}
	}
	for i, row := range projectRows {
		if !used[i] {
			t.Errorf("no fixture reaches the row for %s %s", row.group, row.kinds)
		}
	}
}

func TestARolloutWaitsForTheWorkloadThatItRefersTo(t *testing.T) {
	obj := customObject(t, "Rollout.argoproj.io", `status: {phase: Healthy, workloadObservedGeneration: "4"}`)
	for generation, want := range map[string]State{"4": Ready, "5": Progressing} {
		obj.SetAnnotations(map[string]string{"rollout.argoproj.io/workload-generation": generation})
		if got := Custom(obj, false); got.State != want {
			t.Errorf("at generation %s: %+v", generation, got)
		}
	}
}
