package manifest

import "slices"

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

// refine adds to a generated shape what is known about that field.
func refine(owner, name string, s *shape) *shape {
	id := owner + "." + name
	if value, ok := defaults[id]; ok {
		s.defaultValue = value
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
	"Deployment": {{"spec", "selector"}},
	"ReplicaSet": {{"spec", "selector"}},
	"DaemonSet":  {{"spec", "selector"}},
	"StatefulSet": {
		{"spec", "selector"}, {"spec", "serviceName"}, {"spec", "podManagementPolicy"}, {"spec", "volumeClaimTemplates"},
	},
	"Job": {
		{"spec", "selector"}, {"spec", "completionMode"},
		{"spec", "template", "spec", "containers"}, {"spec", "template", "spec", "initContainers"},
	},
	"Service":               {{"spec", "clusterIP"}},
	"Secret":                {{"type"}},
	"PersistentVolumeClaim": {{"spec", "storageClassName"}, {"spec", "accessModes"}, {"spec", "selector"}},
	"StorageClass":          {{"provisioner"}, {"parameters"}, {"reclaimPolicy"}, {"volumeBindingMode"}},
	"RoleBinding":           {{"roleRef"}},
	"ClusterRoleBinding":    {{"roleRef"}},
}

func isImmutable(kind string, live map[string]any, at location) bool {
	markedImmutable := (kind == "ConfigMap" || kind == "Secret") && live["immutable"] == true
	if markedImmutable && (at.under("data") || at.under("binaryData")) {
		return true
	}
	return slices.ContainsFunc(immutableFields[kind], func(keys []string) bool { return at.under(keys...) })
}
