package catalog_test

import (
	"strings"
	"testing"

	"terraform-provider-k8s/internal/readiness/status"
	"terraform-provider-k8s/internal/readiness/status/statustest"
)

func TestStatusesThatOnceGotAWrongVerdict(t *testing.T) {
	c := statustest.Conditions
	with := func(fields string) string { return "status: {" + fields + "}" }
	for _, tc := range []struct {
		kind, fields string
		want         status.State
	}{
		{"Certificate.cert-manager.io", with(c("Ready=False/MissingData", "Issuing=True/MissingData")), status.Progressing},
		{"Certificate.cert-manager.io", with(c("Ready=False/DoesNotExist", "Issuing=False/Failed")), status.Failing},
		{"Certificate.cert-manager.io", with(c("Ready=True/Ready@2")), status.Ready},
		{"CertificateRequest.cert-manager.io", with(c("Approved=True")), status.Progressing},
		{"CertificateRequest.cert-manager.io", with(c("Ready=False/Denied")), status.Failed},
		{"ClusterIssuer.cert-manager.io", with(c("Ready=False/Vault")), status.Failing},
		{"Order.acme.cert-manager.io", with("state: ready"), status.Progressing},
		{"Order.acme.cert-manager.io", with("state: valid"), status.Ready},

		{"ReferenceGrant.gateway.networking.k8s.io", "", status.Ready},
		{"Gateway.gateway.networking.k8s.io", with(c("Accepted=True")), status.Progressing},
		{"Gateway.gateway.networking.k8s.io", with(c("Accepted=True", "Programmed=False/AddressNotAssigned")), status.Progressing},
		{"Gateway.gateway.networking.k8s.io", with(c("Accepted=True", "Programmed=True")), status.Ready},
		{"HTTPRoute.gateway.networking.k8s.io", "spec: {parentRefs: [{name: g}]}, " + with("parents: [{parentRef: {name: g}, controllerName: x, "+c("Accepted=False/NoMatchingParent")+"}]"), status.Failing},

		{"ClusterWorkflowTemplate.argoproj.io", "", status.Ready},
		{"CronWorkflow.argoproj.io", with(c("SpecError=True")), status.Failing},
		{"Application.argoproj.io", with("health: {status: Healthy}, sync: {status: Synced}"), status.Ready},
		{"Application.argoproj.io", with("health: {status: Healthy}, sync: {status: OutOfSync}"), status.Progressing},
		{"Application.argoproj.io", with("health: {status: Missing}, sync: {status: OutOfSync}"), status.Progressing},
		{"Application.argoproj.io", with("health: {status: Healthy}, sync: {status: Synced}, operationState: {phase: Running}"), status.Progressing},
		{"Application.argoproj.io", with("health: {status: Healthy}, conditions: [{type: ComparisonError}]"), status.Failing},
		{"ApplicationSet.argoproj.io", with(c("ResourcesUpToDate=True") + ", resources: [{status: OutOfSync}]"), status.Ready},
		{"Workflow.argoproj.io", with("phase: Error"), status.Failed},
		{"AnalysisRun.argoproj.io", with("phase: Successful"), status.Ready},
		{"Rollout.argoproj.io", with(`observedGeneration: "2", phase: Paused, ` + c("Available=True")), status.Suspended},

		{"Alert.notification.toolkit.fluxcd.io", "", status.Ready},
		{"Alert.notification.toolkit.fluxcd.io", with(c("Ready=Unknown")), status.Progressing},
		{"HelmRepository.source.toolkit.fluxcd.io", "spec: {type: oci}", status.Ready},
		{"HelmRepository.source.toolkit.fluxcd.io", "", status.Progressing},
		{"HelmRelease.helm.toolkit.fluxcd.io", with(c("Ready=True", "Drifted=True")), status.Ready},

		{"Composition.apiextensions.crossplane.io", "", status.Ready},
		{"ProviderConfig.gcp.upbound.io", with("users: 3"), status.Ready},
		{"Provider.pkg.crossplane.io", with(c("Installed=True")), status.Progressing},
		{"Provider.pkg.crossplane.io", with(c("Installed=True", "Healthy=False/UnhealthyPackageRevision")), status.Progressing},
		{"ProviderRevision.pkg.crossplane.io", with(c("Healthy=True")), status.Ready},
		{"CompositeResourceDefinition.apiextensions.crossplane.io", with(c("Established=True")), status.Ready},
		{"Operation.ops.crossplane.io", with(c("Succeeded=True")), status.Ready},
		{"Release.helm.crossplane.io", with(c("Synced=True")), status.Progressing},
		{"Key.kms.gcp.upbound.io", with(c("Synced=True", "Ready=True") + ", atProvider: {state: PENDING}"), status.Ready},

		{"ClusterExternalSecret.external-secrets.io", with(c("NotReady=True", "Ready=True")), status.Ready},
		{"ClusterExternalSecret.external-secrets.io", with(c("Ready=True", "NotReady=True")), status.Progressing},
		{"Password.generators.external-secrets.io", "", status.Ready},

		{"ClusterDomainClaim.networking.internal.knative.dev", "", status.Ready},
		{"KnativeServing.operator.knative.dev", with(c("Ready=False/NotReady")), status.Progressing},
		{"Service.serving.knative.dev", with(c("Ready=False/ExitCode1")), status.Failing},
		{"Service.serving.knative.dev", with(c("Ready=Unknown/RevisionMissing")), status.Progressing},
		{"Revision.serving.knative.dev", with(c("Ready=True", "Active=False/TimedOut")), status.Ready},

		{"Pipeline.tekton.dev", "", status.Ready},
		{"PipelineRun.tekton.dev", with(c("Succeeded=False/CouldntGetTask")), status.Failed},
		{"ClusterTriggerBinding.triggers.tekton.dev", "", status.Ready},

		{"TriggerAuthentication.keda.sh", "", status.Ready},
		{"ScaledObject.keda.sh", with(c("Ready=True", "Active=False/ScalerNotActive", "Fallback=False/NoFallbackFound")), status.Ready},
		{"ScaledObject.keda.sh", with(c("Ready=True", "Fallback=True")), status.Failing},

		{"NodeClaim.karpenter.sh", with(c("Ready=True", "Drifted=True")), status.Ready},
		{"EC2NodeClass.karpenter.k8s.aws", with(c("Ready=False")), status.Failing},

		{"KubeadmConfigTemplate.bootstrap.cluster.x-k8s.io", "", status.Ready},
		{"ClusterClass.cluster.x-k8s.io", "", status.Progressing},
		{"MachineHealthCheck.cluster.x-k8s.io", with(c("RemediationAllowed=True")), status.Ready},
		{"Machine.cluster.x-k8s.io", with("phase: Provisioned, " + c("Ready=True")), status.Progressing},

		{"ServiceMonitor.monitoring.coreos.com", "", status.Ready},
		{"Alertmanager.monitoring.coreos.com", with(c("Reconciled=True")), status.Progressing},
		{"Alertmanager.monitoring.coreos.com", with(c("Reconciled=True", "Available=True")), status.Ready},

		{"ScheduledBackup.postgresql.cnpg.io", "", status.Progressing},
		{"Cluster.postgresql.cnpg.io", "spec: {instances: 1}, " + with("readyInstances: 1, phase: Cluster in healthy state, "+c("Ready=True", "LastBackupSucceeded=False/LastBackupFailed")), status.Ready},
		{"Cluster.postgresql.cnpg.io", with("phase: Setting up primary"), status.Progressing},
		{"Database.postgresql.cnpg.io", with("applied: false"), status.Failing},

		{"RabbitmqCluster.rabbitmq.com", with("quorumStatus: unavailable, " + c("AllReplicasReady=True", "ClusterAvailable=True", "ReconcileSuccess=True")), status.Ready},
		{"KafkaNodePool.kafka.strimzi.io", "spec: {replicas: 3}, " + with("replicas: 3, labelSelector: a=b"), status.Ready},
		{"Kafka.kafka.strimzi.io", with(c("NotReady=True/Creating")), status.Progressing},

		{"Elasticsearch.elasticsearch.k8s.elastic.co", with("phase: Ready, health: green"), status.Ready},
		{"Elasticsearch.elasticsearch.k8s.elastic.co", with("phase: MigratingData, health: green"), status.Progressing},
		{"Kibana.kibana.k8s.elastic.co", with("health: red"), status.Progressing},

		{"VirtualService.networking.istio.io", "", status.Ready},
		{"AuthorizationPolicy.security.istio.io", "", status.Ready},
		{"Telemetry.telemetry.istio.io", "", status.Ready},
		{"WasmPlugin.extensions.istio.io", "", status.Ready},

		{"ConfigConnector.core.cnrm.cloud.google.com", with("healthy: true"), status.Ready},
		{"ControllerResource.customize.core.cnrm.cloud.google.com", with("healthy: true"), status.Ready},
		{"ComputeInstance.compute.cnrm.cloud.google.com", with("currentStatus: TERMINATED, state: STOPPED, " + c("Ready=True")), status.Ready},

		{"Queue.sqs.services.k8s.aws", with(c("ACK.ResourceSynced=True")), status.Ready},
		{"Queue.sqs.services.k8s.aws", with(c("ACK.Recoverable=True")), status.Failing},
		{"Queue.sqs.services.k8s.aws", with(c("ACK.Terminal=True")), status.Failing},

		{"Kustomization.kustomize.toolkit.fluxcd.io", with("observedGeneration: -1, " + c("Ready=False/BuildFailed@2")), status.Failing},
		{"Kustomization.kustomize.toolkit.fluxcd.io", with("observedGeneration: 1, " + c("Ready=False/BuildFailed@1")), status.Progressing},
		{"Kustomization.kustomize.toolkit.fluxcd.io", with("observedGeneration: 1, " + c("Ready=True@2")), status.Progressing},
		{"HelmRelease.helm.toolkit.fluxcd.io", with(c("Ready=True", "TestSuccess=False/TestFailed")), status.Ready},
		{"Application.argoproj.io", "spec: {source: {targetRevision: v2}}, " + with("health: {status: Healthy}, sync: {status: Synced, comparedTo: {source: {targetRevision: v1}}}"), status.Progressing},
		{"Application.argoproj.io", "spec: {sources: [{path: a, directory: {recurse: false}}]}, " +
			with("health: {status: Healthy}, sync: {status: Synced, comparedTo: {source: {repoURL: ''}, sources: [{path: a}]}}"), status.Ready},
		{"Application.argoproj.io", "operation: {sync: {}}, " + with("health: {status: Healthy}, sync: {status: Synced}"), status.Progressing},
		{"TaskRun.tekton.dev", with(c("Succeeded=False/StoppedRunningFinally")), status.Failed},
		{"IdentityProviderConfig.eks.aws.upbound.io", "", status.Progressing},
		{"Lock.management.azure.upbound.io", "", status.Progressing},
		{"ProviderConfig.helm.crossplane.io", "", status.Ready},
		{"ImageConfig.pkg.crossplane.io", "", status.Ready},
		{"ManagedResourceDefinition.apiextensions.crossplane.io", with(c("Established=False/InactiveManagedResource")), status.Ready},
		{"Cluster.eks.aws.upbound.io", with(c("Ready=True", "Synced=True", "AsyncOperation=False/Ongoing")), status.Progressing},
		{"Cluster.eks.aws.upbound.io", with(c("Ready=True", "Synced=True", "LastAsyncOperation=False/AsyncUpdateFailure")), status.Failing},
		{"Gateway.gateway.networking.k8s.io", with(`conditions: [{type: Programmed, status: "False", reason: AddressNotAssigned, message: failed to assign one}]`), status.Progressing},
		{"GatewayClass.gateway.networking.k8s.io", with(c("Accepted=True", "SupportedVersion=False/UnsupportedVersion")), status.Ready},
		{"Cluster.cluster.x-k8s.io", with("phase: Provisioning, " + c("Available=False/NotAvailable", "RemoteConnectionProbe=False/ProbeFailed")), status.Progressing},
		{"ApiServerSource.sources.knative.dev", with(c("Ready=False/MinimumReplicasUnavailable")), status.Progressing},
		{"ScaledJob.keda.sh", with(c("Ready=Unknown/PartialTriggerError")), status.Failing},
		{"Prometheus.monitoring.coreos.com", with(c("Available=False/StatefulSetNotFound")), status.Progressing},
		{"Pooler.postgresql.cnpg.io", "spec: {instances: 2}, " + with("instances: 2"), status.Ready},
		{"Pooler.postgresql.cnpg.io", "spec: {instances: 2}, " + with("phase: active"), status.Progressing},
		{"Cluster.postgresql.cnpg.io", with("phase: Invalid cluster definition"), status.Failing},
		{"Kibana.kibana.k8s.elastic.co", "spec: {count: 3}, " + with("health: green, count: 3, availableNodes: 2"), status.Progressing},
		{"Logstash.logstash.k8s.elastic.co", with("health: red"), status.Progressing},
		{"ExternalSecret.external-secrets.io", with("syncedResourceVersion: 1-9f, " + c("Ready=True")), status.Progressing},
		{"ExternalSecret.external-secrets.io", with("syncedResourceVersion: 1-9f, " + c("Ready=False/SecretSyncedError")), status.Failing},
		{"ExternalSecret.external-secrets.io", "spec: {refreshInterval: 0s}, " + with("syncedResourceVersion: 1-9f, "+c("Ready=True")), status.Ready},
		{"Certificate.cert-manager.io", with(c("Ready=False/InvalidCertificateRequest")), status.Progressing},

		{"IPPool.crd.projectcalico.org", "", status.Ready},
		{"KongPlugin.configuration.konghq.com", "", status.Ready},
		{"EnvoyProxy.gateway.envoyproxy.io", "", status.Ready},
		{"EnvoyProxy.gateway.envoyproxy.io", with("ancestors: [{" + c("Accepted=False/InvalidParameters") + "}]"), status.Failing},
		{"TargetGroupBinding.elbv2.k8s.aws", with("observedGeneration: 2"), status.Ready},
		{"ClusterPolicy.nvidia.com", with(c("Ready=False/Error", "Error=True/OperandNotReady")), status.Progressing},
		{"ClusterPolicy.nvidia.com", with(c("Ready=False/Error", "Error=True/ReconcileFailed")), status.Failing},
		{"BackupStorageLocation.velero.io", with("phase: Unavailable"), status.Failing},
		{"Schedule.velero.io", with("phase: FailedValidation"), status.Failing},
		{"ClusterPolicy.kyverno.io", with(c("Ready=False/Failed")), status.Progressing},
		{"ValidatingPolicy.policies.kyverno.io", with("conditionStatus: {ready: false, " + c("WebhookConfigured=False/Failed") + "}"), status.Progressing},
		{"CleanupPolicy.kyverno.io", "", status.Ready},
		{"Instrumentation.opentelemetry.io", "", status.Ready},
		{"Grafana.grafana.integreatly.org", with("stage: service, stageStatus: success"), status.Progressing},
		{"Grafana.grafana.integreatly.org", with("stage: complete, stageStatus: failed, lastMessage: connection refused"), status.Progressing},
		{"Grafana.grafana.integreatly.org", with("stage: complete, stageStatus: failed, lastMessage: wrong password"), status.Failing},

		{"VolumeSnapshotClass.snapshot.storage.k8s.io", "", status.Ready},
		{"VolumeSnapshot.snapshot.storage.k8s.io", with("boundVolumeSnapshotContentName: x"), status.Progressing},
		{"VolumeSnapshot.snapshot.storage.k8s.io", with("readyToUse: true"), status.Ready},
	} {
		obj := statustest.CustomObject(t, tc.kind, tc.fields)
		if got := evaluate(obj); got.State != tc.want {
			t.Errorf("%s {%s}: got %s: %s; want %s", tc.kind, tc.fields, got.State, got.Message, tc.want)
		}
	}
}

func TestARolloutWaitsForTheWorkloadThatItRefersTo(t *testing.T) {
	obj := statustest.CustomObject(t, "Rollout.argoproj.io", `status: {phase: Healthy, workloadObservedGeneration: "4"}`)
	for generation, want := range map[string]status.State{"4": status.Ready, "5": status.Progressing} {
		obj.SetAnnotations(map[string]string{"rollout.argoproj.io/workload-generation": generation})
		if got := evaluate(obj); got.State != want {
			t.Errorf("at generation %s: %+v", generation, got)
		}
	}
}

// A fixture's name gives only its state. These failures must also have the right window and cause.
func TestWhatSomeFailuresSay(t *testing.T) {
	if got := evaluate(readFixture(t, "argo-cd/testdata/failing-application-degraded.yaml").Unstructured); !got.LongWindow {
		t.Errorf("an Application is Degraded while an HPA has no metrics, and needs the long window: %+v", got)
	}
	claim := readFixture(t, "karpenter/testdata/failing-nodeclaim-launch.yaml")
	launched, _ := claim.Conditions().Find("Launched")
	database := readFixture(t, "cloudnative-pg/testdata/failing-database-edit.yaml")
	for obj, cause := range map[*status.Object]string{claim: launched.Message, database: status.Text(database.Object, "status.message")} {
		if got := evaluate(obj.Unstructured); cause == "" || !strings.Contains(got.Message, cause) {
			t.Errorf("%s says %q, and not %q", obj.GetKind(), got.Message, cause)
		}
	}
}

func TestAManagedResourceThatDiffersFromItsSpecIsHeldOrWarnedOf(t *testing.T) {
	for _, tc := range []struct {
		kind, asked, reported string
		want                  status.State
		warns                 bool
	}{
		{"eks.aws.upbound.io/v1beta1 Cluster", `version: "1.31"`, `version: "1.30"`, status.Progressing, false},
		{"eks.aws.upbound.io/v1beta1 Cluster", `version: "1.31"`, `version: "1.31"`, status.Ready, false},
		{"sqs.aws.upbound.io/v1beta1 Queue", `delaySeconds: 30`, `delaySeconds: 5`, status.Ready, true},
		{"realm.keycloak.crossplane.io/v1alpha1 Realm", `displayName: Shop`, `displayName: Store`, status.Ready, true},
		{"realm.keycloak.crossplane.io/v1alpha1 Realm", `displayName: Shop`, `displayName: Shop`, status.Ready, false},
	} {
		conditions := statustest.Conditions("Ready=True", "Synced=True")
		body := "spec: {forProvider: {" + tc.asked + "}}, status: {atProvider: {" + tc.reported + "}, " + conditions + "}"
		got := evaluate(statustest.Object(t, tc.kind, body))
		warns := strings.Contains(got.Warning, "differs from spec.forProvider")
		if got.State != tc.want || warns != tc.warns {
			t.Errorf("%s with %s for %s: got %+v, want %s and warns = %t", tc.kind, tc.reported, tc.asked, got, tc.want, tc.warns)
		}
	}
}
