package manifest

import (
	"slices"
	"strings"
)

// This file holds what the API server and its controllers do that the types do not say.

// listRule says how a list is compared.
type listRule struct {
	// open lists may have more entries than the manifest gives them.
	open bool
	// ordered lists must have the manifest's entries in its order.
	ordered bool
}

var (
	exactly   = listRule{ordered: true}
	including = listRule{open: true}
	inOrder   = listRule{open: true, ordered: true}
)

// listRules holds the exceptions. Otherwise order is free, a list of objects
// may gain entries, and a list of scalars may not.
var listRules = map[string]listRule{
	"Container.args": exactly, "Container.command": exactly, "ExecAction.command": exactly,
	"EphemeralContainer.args": exactly, "EphemeralContainer.command": exactly,
	"Container.envFrom": inOrder, "Container.restartPolicyRules": exactly,
	"PodDNSConfig.nameservers": inOrder, "PodDNSConfig.searches": inOrder,
	"ServiceSpec.clusterIPs": inOrder, "ServiceSpec.ipFamilies": inOrder,
	"PodFailurePolicy.rules": exactly, "SuccessPolicy.rules": exactly,
	"MutatingAdmissionPolicySpec.mutations": exactly,
	"JSONSchemaProps.allOf":                 exactly, "JSONSchemaProps.anyOf": exactly, "JSONSchemaProps.oneOf": exactly,

	"ObjectMeta.finalizers": including, "NamespaceSpec.finalizers": including, "Capabilities.drop": including,
	"PodSecurityContext.supplementalGroups": including,

	// One more rule, peer or port is more traffic let through.
	"NetworkPolicySpec.ingress": {}, "NetworkPolicySpec.egress": {},
	"NetworkPolicyIngressRule.from": {}, "NetworkPolicyIngressRule.ports": {},
	"NetworkPolicyEgressRule.to": {}, "NetworkPolicyEgressRule.ports": {},
}

// listKeys names the lists that are atomic to the API, yet have unique names.
var listKeys = map[string][]string{
	"CustomResourceDefinitionSpec.versions": {"name"},
	"ServiceAccount.imagePullSecrets":       {"name"},
	"PodSecurityContext.sysctls":            {"name"},
}

// secretName is a reference in a ServiceAccount, of which only the name is stored.
var secretName = &shape{form: formRecord, record: &record{name: "secretName"}}

// closedTypes change their meaning with each field that they gain, and the
// cluster adds none: a rule with resourceNames is not the rule without them.
var closedTypes = []string{
	"PolicyRule", "NetworkPolicySpec", "NetworkPolicyIngressRule", "NetworkPolicyEgressRule",
	"NetworkPolicyPeer", "NetworkPolicyPort", "IPBlock",
}

// exactSelectors hold the selectors that nothing adds to, so one more label is
// a different selector. Those of Jobs, Services and webhooks are added to.
var exactSelectors = []string{
	"DeploymentSpec", "StatefulSetSpec", "DaemonSetSpec", "ReplicaSetSpec",
	"PodDisruptionBudgetSpec", "NetworkPolicySpec", "NetworkPolicyPeer",
}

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

// refine adds to a generated shape what is known about that field.
func refine(owner, name string, s *shape) *shape {
	id := owner + "." + name
	if fallback, ok := defaults[id]; ok {
		s.fallback = fallback
	}
	if s.form != formList {
		return s
	}
	if keys, ok := listKeys[id]; ok {
		s.keys = keys
	}
	if id == "ServiceAccount.secrets" {
		s.elem = secretName
	}
	if rule, ok := listRules[id]; ok {
		s.list = rule
	} else {
		s.list.open = s.elem.form == formRecord
	}
	return s
}

// isDefault reports whether the server would fill in this value for a field
// that was left out of the live parent.
func (s *shape) isDefault(value any, parent map[string]any) bool {
	want := s.fallback
	switch sibling, borrowed := strings.CutPrefix(want, fromSibling); {
	case want == "" || want == allocated:
		// A headless Service is asked for, and never allocated.
		return want == allocated && value != "None"
	case want == emptyMap:
		return isZero(value)
	case want == fromImage:
		image, _ := parent["image"].(string)
		want = pullPolicy(image)
	case borrowed:
		want, _ = scalarText(parent[sibling])
	}
	text, ok := scalarText(value)
	return ok && text == want
}

func pullPolicy(image string) string {
	name, _, pinned := strings.Cut(image[strings.LastIndex(image, "/")+1:], "@")
	if _, tag, tagged := strings.Cut(name, ":"); tag == "latest" || !tagged && !pinned {
		return "Always"
	}
	return "IfNotPresent"
}

// overruled reports whether the cluster ignores what the manifest says of a
// field, most often because of another field beside it.
func (s *shape) overruled(key string, desired map[string]any) bool {
	switch owner := s.typeName(); {
	case owner == "JSONSchemaProps":
		// Generated schemas carry keywords of other dialects, which are never stored.
		return s.record.fields[key] == nil
	case owner == "ClusterRole" && key == "rules":
		return desired["aggregationRule"] != nil
	case owner == "PodSpec" && key == "serviceAccount":
		return !isZero(desired["serviceAccountName"])
	case owner == "PodSpec" && key == "serviceAccountName":
		return isZero(desired[key]) && !isZero(desired["serviceAccount"])
	case owner == "ServiceSpec" && key == "sessionAffinityConfig":
		return desired["sessionAffinity"] != "ClientIP"
	case owner == "ServiceSpec" && key == "internalTrafficPolicy":
		return desired["type"] == "ExternalName"
	case owner == secretName.typeName():
		return key != "name"
	}
	return false
}

// immutableFields cannot be changed on an existing object of a built-in kind.
var immutableFields = map[string][][]string{
	"Deployment":            {{"spec", "selector"}},
	"ReplicaSet":            {{"spec", "selector"}},
	"DaemonSet":             {{"spec", "selector"}},
	"StatefulSet":           {{"spec", "selector"}, {"spec", "serviceName"}, {"spec", "podManagementPolicy"}, {"spec", "volumeClaimTemplates"}},
	"Job":                   {{"spec", "selector"}, {"spec", "completionMode"}, {"spec", "template", "spec", "containers"}, {"spec", "template", "spec", "initContainers"}},
	"Service":               {{"spec", "clusterIP"}},
	"Secret":                {{"type"}},
	"PersistentVolumeClaim": {{"spec", "storageClassName"}, {"spec", "accessModes"}, {"spec", "selector"}},
	"StorageClass":          {{"provisioner"}, {"parameters"}, {"reclaimPolicy"}, {"volumeBindingMode"}},
	"RoleBinding":           {{"roleRef"}},
	"ClusterRoleBinding":    {{"roleRef"}},
}

func isImmutable(kind string, live map[string]any, at location) bool {
	if (kind == "ConfigMap" || kind == "Secret") && live["immutable"] == true && (at.under("data") || at.under("binaryData")) {
		return true
	}
	return slices.ContainsFunc(immutableFields[kind], func(keys []string) bool { return at.under(keys...) })
}
