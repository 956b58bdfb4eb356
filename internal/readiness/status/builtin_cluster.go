package status

import (
	"cmp"
	"encoding/json"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"terraform-provider-k8s/internal/readiness/display"
	"terraform-provider-k8s/internal/readiness/kube"
)

// builtinConditions is the part of a built-in kind that its rule reads, where that is only conditions.
type builtinConditions struct {
	metav1.ObjectMeta `json:"metadata"`
	Status            builtinStatus `json:"status"`
}

type builtinStatus struct {
	ObservedGeneration int64              `json:"observedGeneration"`
	Phase              string             `json:"phase"`
	Certificate        string             `json:"certificate"`
	Conditions         []metav1.Condition `json:"conditions"`
}

func builtinFind(conditions []metav1.Condition, name string) metav1.Condition {
	if c := meta.FindStatusCondition(conditions, name); c != nil {
		return *c
	}
	return metav1.Condition{}
}

func builtinSays(state State, c metav1.Condition, message string) Result {
	return Is(state, cmp.Or(c.Reason, "Pending"), "%s", detail(message, c.Message))
}

// Most built-in kinds are configuration, and ready once they exist. A few, such as ServiceCIDR, have
// a Ready condition.
func readyConditionRule(obj *struct {
	Status builtinStatus `json:"status"`
}) Result {
	if c := builtinFind(obj.Status.Conditions, "Ready"); c.Type != "" && c.Status != metav1.ConditionTrue {
		return builtinSays(Progressing, c, "it is not Ready")
	}
	return Exists()
}

// A ResourceStatus is ready by its Ready condition, once its network is up. A cordon does not count.
func nodeRule(node *builtinConditions) Result {
	if c := builtinFind(node.Status.Conditions, "Ready"); c.Status != metav1.ConditionTrue {
		return builtinSays(Progressing, c, "it is not Ready")
	}
	if c := builtinFind(node.Status.Conditions, "NetworkUnavailable"); c.Status == metav1.ConditionTrue {
		return builtinSays(Progressing, c, "its network is unavailable")
	}
	v := Is(Ready, "Ready", "")
	for _, name := range []string{"MemoryPressure", "DiskPressure", "PIDPressure"} {
		if meta.IsStatusConditionTrue(node.Status.Conditions, name) {
			v.Warning = "it has " + name + ", so it may take no pods"
		}
	}
	return v
}

// A Namespace is ready when it is Active.
func namespaceRule(namespace *builtinConditions) Result {
	switch corev1.NamespacePhase(namespace.Status.Phase) {
	case corev1.NamespaceActive:
		return Is(Ready, "Active", "")
	case corev1.NamespaceTerminating:
		return Is(Terminating, "Terminating", "it is being deleted")
	}
	return Is(Progressing, "Pending", "it is not Active yet")
}

// leftovers quotes the conditions in which a Namespace or a CRD says what holds up its deletion.
func leftovers(obj *unstructured.Unstructured) (text string) {
	for _, c := range conditionsIn(customField(obj.Object, "status.conditions")) {
		if c.name == "Terminating" || c.status == conditionTrue && obj.GetKind() == KindNamespace.Kind {
			text += "; " + c.name + c.cause()
		}
	}
	return text
}

// An APIService is ready when it is Available. Until its pods are up it is not, so that is no failure.
func apiServiceRule(service *builtinConditions) Result {
	if c := builtinFind(service.Status.Conditions, "Available"); c.Status != metav1.ConditionTrue {
		return builtinSays(Progressing, c, "it is not Available")
	}
	return Is(Ready, "Available", "")
}

// A HorizontalPodAutoscaler is ready when it is able to scale. Having no metrics is only a warning,
// because a chart must pass on a cluster with no metrics server.
func autoscalerRule(hpa *builtinConditions) Result {
	conditions := hpa.Status.Conditions
	// autoscaling/v1 has no field for conditions.
	if text := hpa.Annotations["autoscaling.alpha.kubernetes.io/conditions"]; len(conditions) == 0 && text != "" {
		if json.Unmarshal([]byte(text), &conditions) != nil {
			return Is(Unknown, "Malformed", "its conditions annotation is not JSON")
		}
	}
	if c := builtinFind(conditions, "AbleToScale"); c.Status != metav1.ConditionTrue {
		return builtinSays(Progressing, c, "it is not able to scale yet")
	}
	v := Is(Ready, "AbleToScale", "")
	if c := builtinFind(conditions, "ScalingActive"); c.Status == metav1.ConditionFalse && c.Reason != "ScalingDisabled" {
		v.Warning = detail("it has no metrics to scale on", c.Message)
		v.Message = v.Warning
	}
	return v
}

// scaledRule holds an autoscaler until its target is within its limits. The controller records no
// generation, so after a change of limits its conditions are those of the old ones.
func scaledRule(s scope, hpa *Object) ResourceStatus {
	least, limited := wholeNumber(customField(hpa.Object, "spec.minReplicas"))
	most, bounded := wholeNumber(customField(hpa.Object, "spec.maxReplicas"))
	current, _ := wholeNumber(customField(hpa.Object, "status.currentReplicas"))
	ref := ScaleTarget(hpa.Unstructured, hpa.GetNamespace())
	if kind, known := kube.Stable(ref.Kind, ""); known && kind.Group == ref.Group {
		target, read := s.Get(kind, kube.Key{Namespace: ref.Namespace, Name: ref.Name})
		if !read.OK() && !read.Forbidden() {
			return read.ResourceStatus()
		} else if target != nil && target.Workload != nil {
			current = int64(target.Workload.Wanted)
		}
	}
	if current > 0 && (limited && current < least || bounded && current > most) { // at 0 it is switched off
		return hpa.node(Is(Progressing, "NotScaled", "%s %s has %s, and has yet to be scaled to between %d and %d", ref.Kind, ref.Name, display.Count(int(current), "replica"), max(least, 1), most))
	}
	return hpa.node(hpa.Own())
}

// A PodDisruptionBudget is ready once observed: one that allows no disruption is doing its job.
func budgetRule(budget *builtinConditions) Result {
	if v, behind := rolloutUnobserved(budget.Generation, budget.Status.ObservedGeneration, budget.Status); behind {
		return v
	}
	v := Is(Ready, "Observed", "")
	if c := builtinFind(budget.Status.Conditions, "DisruptionAllowed"); c.Reason == "SyncFailed" {
		v.Warning = detail("its controller cannot count its pods, so it blocks every eviction", c.Message)
	}
	return v
}

// A FlowSchema is not ready while the priority level that it names does not exist.
func flowSchemaRule(flow *builtinConditions) Result {
	if c := builtinFind(flow.Status.Conditions, "Dangling"); c.Status == metav1.ConditionTrue {
		return builtinSays(Progressing, c, "it is dangling")
	}
	return Exists()
}

// A ValidatingAdmissionPolicy is ready once it exists. One that fails its type check is still enforced.
func admissionPolicyRule(obj *unstructured.Unstructured) Result {
	v := Exists()
	if warnings, _ := customField(obj.Object, "status.typeChecking.expressionWarnings").([]any); len(warnings) > 0 {
		v.Warning = detail("an expression fails its type check", customText(warnings[0], "warning"))
	}
	return v
}

// A CertificateSigningRequest is ready when its certificate is issued.
func signingRequestRule(request *builtinConditions) Result {
	conditions := request.Status.Conditions
	if c := builtinFind(conditions, "Denied"); c.Status == metav1.ConditionTrue {
		return builtinSays(Failed, c, "it was denied")
	}
	if c := builtinFind(conditions, "Failed"); c.Status == metav1.ConditionTrue {
		return builtinSays(Failed, c, "its signer refused it")
	}
	switch {
	case request.Status.Certificate != "":
		return Is(Ready, "Issued", "")
	case meta.IsStatusConditionTrue(conditions, "Approved"):
		return Is(Progressing, "Approved", "it is approved, but not issued yet")
	}
	return Is(Progressing, "Pending", "it is not approved yet")
}

// A Secret is ready once it exists, but for a service account's, which a controller fills in. It is
// not converted, so that no conversion error can quote a value.
func secretRule(obj *unstructured.Unstructured) Result {
	if kind, _ := obj.Object["type"].(string); kind != string(corev1.SecretTypeServiceAccountToken) {
		return Exists()
	}
	if token, _, _ := unstructured.NestedString(obj.Object, "data", corev1.ServiceAccountTokenKey); token == "" {
		return Is(Progressing, "NoToken", "its token has not been issued yet")
	}
	return Is(Ready, "TokenIssued", "")
}

type crdFields struct {
	Spec struct {
		Names crdNames `json:"names"`
	} `json:"spec"`
	Status struct {
		AcceptedNames crdNames           `json:"acceptedNames"`
		Conditions    []metav1.Condition `json:"conditions"`
	} `json:"status"`
}

type crdNames struct {
	Plural     string   `json:"plural"`
	Singular   string   `json:"singular"`
	Kind       string   `json:"kind"`
	ListKind   string   `json:"listKind"`
	ShortNames []string `json:"shortNames"`
	Categories []string `json:"categories"`
}

// A CustomResourceDefinition is ready when it is Established under the names in its spec. Both
// conditions stay True through an update, so the names are compared too.
func crdRule(crd *crdFields) Result {
	names, established := builtinFind(crd.Status.Conditions, "NamesAccepted"), builtinFind(crd.Status.Conditions, "Established")
	accepted := reflect.DeepEqual(crd.Spec.Names, crd.Status.AcceptedNames)
	switch {
	// The naming controller does not look again at names that it has accepted, so after a clash
	// has been taken out of the spec, its condition stays False for good.
	case names.Status == metav1.ConditionFalse && accepted && established.Status == metav1.ConditionTrue:
		v := Is(Ready, "Established", "")
		v.Warning = "its NamesAccepted condition is left over from a clash that has been put right"
		return v
	case names.Status == metav1.ConditionFalse && accepted && crd.Spec.Names.Plural != "":
		return builtinSays(Failing, names, "its names were refused ("+names.Reason+")").WithHint("The clash is gone from its spec, " +
			"but Kubernetes does not look again. It was never established, so it has no objects: delete the CRD and apply again.")
	case names.Status == metav1.ConditionFalse:
		return builtinSays(Failing, names, "its names were refused ("+names.Reason+")")
	case established.Reason == "InvalidCABundle":
		return builtinSays(Failing, established, "its conversion webhook has an invalid caBundle")
	case names.Status != metav1.ConditionTrue || !accepted:
		return Is(Progressing, "NamesPending", "its names are not accepted yet")
	case established.Status != metav1.ConditionTrue:
		return builtinSays(Progressing, established, "it is not established yet")
	}
	return Is(Ready, "Established", "")
}
