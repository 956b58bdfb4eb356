package status

import (
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"terraform-provider-k8s/internal/readiness/kube"
)

// The kinds that other packages treat specially.
var (
	KindDeployment            = schema.GroupKind{Group: "apps", Kind: "Deployment"}
	KindStatefulSet           = schema.GroupKind{Group: "apps", Kind: "StatefulSet"}
	KindDaemonSet             = schema.GroupKind{Group: "apps", Kind: "DaemonSet"}
	KindReplicaSet            = schema.GroupKind{Group: "apps", Kind: "ReplicaSet"}
	KindReplicationController = schema.GroupKind{Kind: "ReplicationController"}
	KindJob                   = schema.GroupKind{Group: "batch", Kind: "Job"}
	KindPod                   = schema.GroupKind{Kind: "Pod"}
	KindService               = schema.GroupKind{Kind: "Service"}
	KindSecret                = schema.GroupKind{Kind: "Secret"}
	KindClaim                 = schema.GroupKind{Kind: "PersistentVolumeClaim"}
	KindNamespace             = schema.GroupKind{Kind: "Namespace"}
	KindCRD                   = schema.GroupKind{Group: "apiextensions.k8s.io", Kind: "CustomResourceDefinition"}
)

type rule func(*unstructured.Unstructured) Result

var rules = map[schema.GroupKind]rule{
	KindDeployment:            typed(deploymentRule),
	KindStatefulSet:           typed(statefulSetRule),
	KindDaemonSet:             typed(daemonSetRule),
	KindReplicaSet:            typed(replicaSetRule),
	KindReplicationController: typed(replicationControllerRule),
	KindJob:                   typed(jobRule),
	KindPod:                   podRule,
	KindService:               typed(serviceRule),
	KindSecret:                secretRule,
	KindClaim:                 typed(claimRule),
	KindNamespace:             typed(namespaceRule),
	KindCRD:                   typed(crdRule),

	{Kind: "ResourceQuota"}: typed(quotaRule),
	{Group: "flowcontrol.apiserver.k8s.io", Kind: "FlowSchema"}: typed(flowSchemaRule),
	{Group: webhookGroup, Kind: "ValidatingAdmissionPolicy"}:    admissionPolicyRule,
	{Kind: "Node"}:             typed(nodeRule),
	{Kind: "PersistentVolume"}: typed(volumeRule),

	{Group: "networking.k8s.io", Kind: "Ingress"}:                     typed(ingressRule),
	{Group: "apiregistration.k8s.io", Kind: "APIService"}:             typed(apiServiceRule),
	{Group: "autoscaling", Kind: "HorizontalPodAutoscaler"}:           typed(autoscalerRule),
	{Group: "policy", Kind: "PodDisruptionBudget"}:                    typed(budgetRule),
	{Group: "certificates.k8s.io", Kind: "CertificateSigningRequest"}: typed(signingRequestRule),
	{Group: "storage.k8s.io", Kind: "VolumeAttachment"}:               typed(attachmentRule),

	{Group: webhookGroup, Kind: "ValidatingWebhookConfiguration"}: webhookRule,
	{Group: webhookGroup, Kind: "MutatingWebhookConfiguration"}:   webhookRule,
}

// kindRule judges an object by its kind's own rule. These are the kinds whose rule reads other objects.
func kindRule(s scope, obj *Object) ResourceStatus {
	switch kind, own := obj.Kind.GroupKind(), obj.Own(); {
	case own.State == Terminating:
	case obj.Pod != nil:
		return barePodRule(s, obj)
	case obj.Workload != nil:
		return workloadRule(s, obj)
	case kind == kube.Autoscalers.GroupKind() && own.State == Ready:
		return scaledRule(s, obj)
	case kind == KindClaim && own.State == Progressing && customText(obj.Object, "status.phase") != "Bound":
		return pendingClaimRule(s, obj)
	case kind.Group == webhookGroup && own.State == Unknown:
		return webhookServicesRule(s, obj)
	case !kube.BuiltIn(kind.Group):
		return customRule(s, obj)
	}
	return obj.node(obj.Own())
}

// Of judges an object by itself, with nothing else known of its cluster.
func Of(obj *unstructured.Unstructured) Result {
	gvk := obj.GroupVersionKind()
	return kindRule(scope{noCluster{}, &Options{}, &Memory{}}, NewObject(kube.Kind{Group: gvk.Group, Version: gvk.Version, Kind: gvk.Kind}, obj, nil)).Result
}

// Judge reads the object alone. Deletion comes first, then the kind's own rule;
// a built-in kind with no rule is ready unless a Ready condition denies it, and any other is read by convention.
func Judge(obj *unstructured.Unstructured, noStatusSubresource bool) Result {
	if v, deleting := Deleting(obj); deleting {
		return v
	}
	kind := obj.GroupVersionKind().GroupKind()
	if !kube.BuiltIn(kind.Group) {
		return Custom(obj, noStatusSubresource)
	}
	if v, behind := Unobserved(obj); behind && !JobFinished(obj) {
		return v
	}
	if judge, ok := rules[kind]; ok {
		return judge(obj)
	}
	return typed(readyConditionRule)(obj)
}

// Exists is the verdict on an object of which nothing is asked but to be there.
func Exists() Result {
	return Result{State: Ready, Reason: "Exists"}
}

// Deleting returns the Terminating verdict on an object that is being deleted. A finished Job is
// not: a TTL deletes it because it finished, so its outcome outranks its deletion.
func Deleting(obj *unstructured.Unstructured) (Result, bool) {
	stamp, _, _ := unstructured.NestedFieldNoCopy(obj.Object, "metadata", "deletionTimestamp")
	if stamp == nil || JobFinished(obj) {
		return Result{}, false
	}
	return Deletion(obj), true
}

// Deletion describes what holds up the deletion of an object.
func Deletion(obj *unstructured.Unstructured) Result {
	message := "it is being deleted"
	if stamp := obj.GetDeletionTimestamp(); stamp != nil {
		// The timestamp is when the grace period ends.
		began := stamp.Time
		if grace := obj.GetDeletionGracePeriodSeconds(); grace != nil {
			began = began.Add(-time.Duration(*grace) * time.Second)
		}
		message = "its deletion began at " + began.UTC().Format(time.RFC3339)
	}
	message += finalizersOf(obj)
	if kind := obj.GroupVersionKind().GroupKind(); kind == KindNamespace || kind == KindCRD {
		message += leftovers(obj)
	}
	return Is(Terminating, "Terminating", "%s", message)
}

func finalizersOf(obj *unstructured.Unstructured) string {
	return strings.TrimSuffix("; finalizers: "+strings.Join(obj.GetFinalizers(), ", "), "; finalizers: ")
}

// typed turns a rule on a kind's struct into a rule on objects.
func typed[T any](judge func(*T) Result) rule {
	return func(obj *unstructured.Unstructured) Result {
		var value T
		if err := runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &value); err != nil {
			return malformedObject(obj, err)
		}
		return judge(&value)
	}
}

func malformedObject(obj *unstructured.Unstructured, err error) Result {
	return Is(Unknown, "Malformed", "it cannot be read as a %s: %v", obj.GetKind(), err)
}

// detail appends a controller's own words to a message, if it had any.
func detail(message, words string) string {
	if words = strings.TrimSpace(words); words != "" {
		return message + ": " + words
	}
	return message
}
