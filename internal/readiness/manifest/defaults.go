package manifest

import "strings"

// This file holds the values that the API server fills in.

// Defaults that are not one fixed scalar.
const (
	allocated   = "(any)"
	emptyMap    = "{}"
	fromImage   = "(image)"
	fromSibling = "(as)"
)

// defaults are filled in for a field that is left out, or is zero and not a pointer.
var defaults = map[string]string{
	"Container.imagePullPolicy": fromImage, "Container.terminationMessagePath": "/dev/termination-log",
	"Container.terminationMessagePolicy": "File", "HTTPGetAction.path": "/", "HTTPGetAction.scheme": "HTTP",
	"Probe.timeoutSeconds": "1", "Probe.periodSeconds": "10", "Probe.successThreshold": "1", "Probe.failureThreshold": "3",
	"ObjectFieldSelector.apiVersion": "v1", "ResourceFieldSelector.divisor": "0",

	"PodSpec.dnsPolicy": "ClusterFirst", "PodSpec.restartPolicy": "Always", "PodSpec.schedulerName": "default-scheduler",
	"PodSpec.terminationGracePeriodSeconds": "30", "PodSpec.enableServiceLinks": "true", "PodSpec.nodeName": allocated,
	"PodSpec.serviceAccountName": "default", "PodSpec.serviceAccount": "default",
	"PodSpec.preemptionPolicy": "PreemptLowerPriority", "PodSpec.priority": allocated,

	"ConfigMapVolumeSource.defaultMode": "420", "SecretVolumeSource.defaultMode": "420",
	"DownwardAPIVolumeSource.defaultMode": "420", "ProjectedVolumeSource.defaultMode": "420",
	"ServiceAccountTokenProjection.expirationSeconds": "3600", "Volume.emptyDir": emptyMap,

	"DeploymentSpec.replicas": allocated, "StatefulSetSpec.replicas": allocated,
	"ReplicaSetSpec.replicas": allocated, "ReplicationControllerSpec.replicas": allocated,
	"DeploymentSpec.revisionHistoryLimit": "10", "DeploymentSpec.progressDeadlineSeconds": "600",
	"DeploymentStrategy.type": "RollingUpdate", "RollingUpdateDeployment.maxSurge": "25%", "RollingUpdateDeployment.maxUnavailable": "25%",
	"DaemonSetSpec.revisionHistoryLimit": "10", "DaemonSetUpdateStrategy.type": "RollingUpdate",
	"RollingUpdateDaemonSet.maxSurge": "0", "RollingUpdateDaemonSet.maxUnavailable": "1",
	"StatefulSetSpec.revisionHistoryLimit": "10", "StatefulSetSpec.podManagementPolicy": "OrderedReady",
	"StatefulSetUpdateStrategy.type": "RollingUpdate", "RollingUpdateStatefulSetStrategy.partition": "0",
	"RollingUpdateStatefulSetStrategy.maxUnavailable":             "1",
	"StatefulSetPersistentVolumeClaimRetentionPolicy.whenDeleted": "Retain",
	"StatefulSetPersistentVolumeClaimRetentionPolicy.whenScaled":  "Retain",

	"JobSpec.backoffLimit": "6", "JobSpec.completions": "1", "JobSpec.parallelism": "1", "JobSpec.completionMode": "NonIndexed",
	"JobSpec.suspend": "false", "JobSpec.manualSelector": "false", "JobSpec.podReplacementPolicy": "TerminatingOrFailed",
	"PodFailurePolicyOnPodConditionsPattern.status": "True",
	"CronJobSpec.concurrencyPolicy":                 "Allow", "CronJobSpec.suspend": "false",
	"CronJobSpec.successfulJobsHistoryLimit": "3", "CronJobSpec.failedJobsHistoryLimit": "1",

	"ServiceSpec.type": "ClusterIP", "ServiceSpec.sessionAffinity": "None", "ServiceSpec.clusterIP": allocated,
	"ServiceSpec.clusterIPs": allocated, "ServiceSpec.ipFamilies": allocated, "ServiceSpec.ipFamilyPolicy": allocated,
	"ServiceSpec.healthCheckNodePort": allocated, "ServiceSpec.allocateLoadBalancerNodePorts": "true",
	"ServiceSpec.externalTrafficPolicy": "Cluster", "ServiceSpec.internalTrafficPolicy": "Cluster",
	"ServicePort.nodePort": allocated, "ServicePort.targetPort": fromSibling + "port", "ClientIPConfig.timeoutSeconds": "10800",
	"EndpointPort.protocol": "TCP", "NetworkPolicyPort.protocol": "TCP", "NetworkPolicySpec.policyTypes": allocated,
	"IngressSpec.ingressClassName": allocated, "IngressClassParametersReference.scope": "Cluster",

	"PersistentVolumeClaimSpec.volumeName": allocated, "PersistentVolumeClaimSpec.storageClassName": allocated,
	"PersistentVolumeClaimSpec.volumeMode": "Filesystem", "PersistentVolumeSpec.volumeMode": "Filesystem",
	"PersistentVolumeSpec.persistentVolumeReclaimPolicy": "Retain", "PersistentVolumeSpec.claimRef": allocated,
	"StorageClass.reclaimPolicy": "Delete", "StorageClass.volumeBindingMode": "Immediate",
	"CSIDriverSpec.attachRequired": "true", "CSIDriverSpec.podInfoOnMount": "false", "CSIDriverSpec.storageCapacity": "false",
	"CSIDriverSpec.requiresRepublish": "false", "CSIDriverSpec.seLinuxMount": "false",
	"CSIDriverSpec.fsGroupPolicy": "ReadWriteOnceWithFSType", "CSIDriverSpec.volumeLifecycleModes": allocated,

	"Secret.type": "Opaque", "NamespaceSpec.finalizers": allocated, "PriorityClass.preemptionPolicy": "PreemptLowerPriority",
	"Subject.apiGroup": "rbac.authorization.k8s.io", "RoleRef.apiGroup": "rbac.authorization.k8s.io",
	"HorizontalPodAutoscalerSpec.minReplicas": "1", "HPAScalingRules.selectPolicy": "Max",
	"HPAScalingRules.stabilizationWindowSeconds": "0", "HPAScalingRules.policies": allocated,

	"ValidatingWebhook.failurePolicy": "Fail", "ValidatingWebhook.matchPolicy": "Equivalent", "ValidatingWebhook.timeoutSeconds": "10",
	"MutatingWebhook.failurePolicy": "Fail", "MutatingWebhook.matchPolicy": "Equivalent", "MutatingWebhook.timeoutSeconds": "10",
	"MutatingWebhook.reinvocationPolicy": "Never", "RuleWithOperations.scope": "*", "NamedRuleWithOperations.scope": "*",
	"ValidatingAdmissionPolicySpec.failurePolicy": "Fail", "MatchResources.matchPolicy": "Equivalent",
	"ValidatingWebhook.namespaceSelector": emptyMap, "ValidatingWebhook.objectSelector": emptyMap,
	"MutatingWebhook.namespaceSelector": emptyMap, "MutatingWebhook.objectSelector": emptyMap,
	"MatchResources.namespaceSelector": emptyMap, "MatchResources.objectSelector": emptyMap,
	"ServiceReference.port": "443", "WebhookClientConfig.caBundle": allocated, "APIServiceSpec.caBundle": allocated,

	"CustomResourceDefinitionNames.singular": allocated, "CustomResourceDefinitionNames.listKind": allocated,
	"CustomResourceConversion.strategy": "None",
}

// isDefault reports whether the server would fill in this value for a field that was left out.
// parent is the live object that holds the field.
func (s *shape) isDefault(value any, parent map[string]any) bool {
	want := s.defaultValue
	switch want {
	case "":
		return false
	case allocated:
		// A headless Service is asked for, and never allocated.
		return value != "None"
	case emptyMap:
		return isZero(value)
	case fromImage:
		image, _ := parent["image"].(string)
		want = pullPolicy(image)
	default:
		if sibling, found := strings.CutPrefix(want, fromSibling); found {
			want, _ = scalarText(parent[sibling])
		}
	}
	text, ok := scalarText(value)
	return ok && text == want
}

// pullPolicy returns the default imagePullPolicy of an image.
func pullPolicy(image string) string {
	// A registry's port is no tag.
	lastSegment := image[strings.LastIndex(image, "/")+1:]
	name, _, hasDigest := strings.Cut(lastSegment, "@")
	_, tag, hasTag := strings.Cut(name, ":")
	impliesLatest := !hasTag && !hasDigest
	if tag == "latest" || impliesLatest {
		return "Always"
	}
	return "IfNotPresent"
}
