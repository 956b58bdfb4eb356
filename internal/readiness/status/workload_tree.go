package status

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"
)

// Workload is what all the kinds that own pods have in common.
type Workload struct {
	Kind schema.GroupKind
	// Selector finds its ReplicaSets and pods on the server.
	Selector string
	// Wanted is how many pods it should be running now.
	Wanted int
	// Unprobed is set when its pods have a container that is Ready as soon as it starts.
	Unprobed bool
	// Template is its pod template, which tells one rollout from the next.
	Template map[string]any

	observed bool
	// updated and available are its controller's counts.
	updated, available int
	// Its current pods are those with this label, where it has old ones too.
	revisionLabel, revision string
	// keepsOldPods is set if its controller will not replace an old pod that is not ready.
	keepsOldPods bool
}

type workloadFields struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		PodManagementPolicy appsv1.PodManagementPolicyType   `json:"podManagementPolicy"`
		UpdateStrategy      appsv1.StatefulSetUpdateStrategy `json:"updateStrategy"`
		Replicas            *int32                           `json:"replicas"`
		Parallelism         *int32                           `json:"parallelism"`
		Completions         *int32                           `json:"completions"`
		Template            corev1.PodTemplateSpec           `json:"template"`
	} `json:"spec"`
	Status struct {
		ObservedGeneration     int64  `json:"observedGeneration"`
		DesiredNumberScheduled int32  `json:"desiredNumberScheduled"`
		UpdatedReplicas        int32  `json:"updatedReplicas"`
		UpdatedNumberScheduled int32  `json:"updatedNumberScheduled"`
		AvailableReplicas      int32  `json:"availableReplicas"`
		NumberAvailable        int32  `json:"numberAvailable"`
		Succeeded              int32  `json:"succeeded"`
		UpdateRevision         string `json:"updateRevision"`
	} `json:"status"`
}

var onePod = &Workload{Kind: KindPod, observed: true, Wanted: 1}

// ReadWorkload returns nil for an object that pods do not explain, or that is malformed. A Pod explains itself.
func ReadWorkload(obj *unstructured.Unstructured) *Workload {
	kind := obj.GroupVersionKind().GroupKind()
	if kind == KindPod {
		return onePod
	} else if !slices.Contains([]schema.GroupKind{KindDeployment, KindStatefulSet, KindDaemonSet, KindReplicaSet, KindReplicationController, KindJob}, kind) {
		return nil
	}
	w := &Workload{Kind: kind}
	var f workloadFields
	selector, ok := workloadSelector(obj)
	if !ok || runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &f) != nil {
		return nil
	}
	w.Selector, w.Template = selector, workloadTemplate(obj)
	w.observed = f.Status.ObservedGeneration >= f.Generation
	w.Wanted = int(ptr.Deref(f.Spec.Replicas, 1))
	w.updated, w.available = int(f.Status.UpdatedReplicas+f.Status.UpdatedNumberScheduled), int(f.Status.AvailableReplicas+f.Status.NumberAvailable)
	pod := f.Spec.Template.Spec
	w.Unprobed = slices.ContainsFunc(pod.Containers, func(c corev1.Container) bool { return !containerProbed(c) }) ||
		slices.ContainsFunc(pod.InitContainers, func(c corev1.Container) bool { return containerIsSidecar(c) && !containerProbed(c) })

	w.keepsOldPods = f.Spec.UpdateStrategy.Type == appsv1.OnDeleteStatefulSetStrategyType // a DaemonSet spells it alike
	switch w.Kind {
	case KindStatefulSet:
		w.revisionLabel, w.revision = appsv1.StatefulSetRevisionLabel, f.Status.UpdateRevision
		// In order, it changes nothing until every pod is ready.
		w.keepsOldPods = w.keepsOldPods || f.Spec.PodManagementPolicy != appsv1.ParallelPodManagement
	case KindDaemonSet:
		w.Wanted = int(f.Status.DesiredNumberScheduled)
		w.revisionLabel, w.revision = "pod-template-generation", f.Annotations[appsv1.DeprecatedTemplateGeneration]
	case KindReplicaSet, KindReplicationController:
		w.updated = w.available // it has one revision
	case KindJob:
		parallelism := ptr.Deref(f.Spec.Parallelism, 1)
		w.Wanted = int(min(parallelism, ptr.Deref(f.Spec.Completions, parallelism)-f.Status.Succeeded))
		w.observed = true
	}
	return w
}

func workloadSelector(obj *unstructured.Unstructured) (string, bool) {
	if obj.GetKind() == KindReplicationController.Kind {
		set, _, err := unstructured.NestedStringMap(obj.Object, "spec", "selector")
		return labels.Set(set).String(), err == nil
	}
	raw, _, _ := unstructured.NestedMap(obj.Object, "spec", "selector")
	var fields metav1.LabelSelector
	if runtime.DefaultUnstructuredConverter.FromUnstructured(raw, &fields) != nil {
		return "", false
	}
	selector, err := metav1.LabelSelectorAsSelector(&fields)
	if err != nil {
		return "", false
	}
	return selector.String(), true
}

// workloadTemplate returns a copy of the pod template without the label that the Deployment
// controller adds to a ReplicaSet's.
func workloadTemplate(obj *unstructured.Unstructured) map[string]any {
	template, _, _ := unstructured.NestedMap(obj.Object, "spec", "template")
	unstructured.RemoveNestedField(template, "metadata", "labels", appsv1.DefaultDeploymentUniqueLabelKey)
	return template
}

// CurrentReplicaSet picks from a Deployment's ReplicaSets as its controller does: the oldest with
// the same template. The revision annotation would name the old one throughout a Recreate.
func (w *Workload) CurrentReplicaSet(owned []*Object) (current *Object) {
	for _, set := range owned {
		if set.Workload == nil || !reflect.DeepEqual(set.Workload.Template, w.Template) {
			continue
		}
		if current == nil || cmp.Or(
			set.GetCreationTimestamp().Compare(current.GetCreationTimestamp().Time),
			cmp.Compare(set.GetName(), current.GetName())) < 0 {
			current = set
		}
	}
	return current
}

// Explain lets a workload's pods explain its own verdict. Owners decide: pods can make it worse
// while it is on its way, and never better. Pods that it will replace are not heard.
func (w *Workload) Explain(n ResourceStatus, pods []*Pod) ResourceStatus {
	own, e := n.Result, &n.Pods
	e.All = pods
	if !w.observed || own.State == Terminating || own.State == Suspended || (own.State == Ready && w.Kind == KindJob) {
		return n
	}
	var worst Result
	for _, pod := range pods {
		if !w.hears(pod) {
			continue
		}
		if pod.LastCrash.After(e.LastCrash) {
			e.LastCrash = pod.LastCrash
		}
		v := pod.Result
		if w.Kind == KindJob && (pod.Finished || pod.Blamed.Crashed && !pod.Blamed.neverRan) {
			v.State = max(v.State, Progressing)
		}
		if v.State != Ready && (e.Culprit == nil || w.blameOrder(v, pod, worst, e.Culprit) < 0) {
			worst, e.Culprit = v, pod
		}
	}
	if e.Culprit == nil || own.State == Ready {
		e.Culprit = nil
		return n
	}
	if w.Kind != KindPod {
		n.Cause = worst.Message
	}
	if w.isOld(e.Culprit) {
		n.Hint = fmt.Sprintf("Pod %s is of an older revision, and Kubernetes will not replace it while it is not ready. If the template is now right, run: kubectl -n %s delete pod %[1]s",
			e.Culprit.Name, e.Culprit.Namespace)
	}
	if worst.State <= own.State && own.State != Failed {
		// A missed deadline is the crash loop's doing, and no second fault.
		onlyPods := own.State > Failing || own.Class == MissedDeadline || w.Kind == KindPod
		e.Crashing = onlyPods && worst.State == Failing && e.Culprit.Blamed.Crashed
		n.State, n.Reason = worst.State, worst.Reason
	}
	return n
}

func (w *Workload) hears(pod *Pod) bool {
	switch {
	case w.Kind == KindPod:
		return true
	case pod.Replaceable, pod.Finished && w.Kind != KindJob:
		return false
	}
	return w.keepsOldPods || !w.isOld(pod)
}

func (w *Workload) isOld(pod *Pod) bool {
	return w.revision != "" && pod.Labels[w.revisionLabel] != w.revision
}

// blameOrder puts first the pod that says most: the worst; among failing ones, one that no restart
// can heal; among others, one that has exited; for a Job, the latest attempt; and then the one that
// has restarted most.
func (w *Workload) blameOrder(v Result, pod *Pod, otherVerdict Result, other *Pod) int {
	if v.State != otherVerdict.State {
		return cmp.Compare(v.State, otherVerdict.State)
	}
	if pod.Blamed.Crashed != other.Blamed.Crashed {
		if pod.Blamed.Crashed == (v.State == Failing) {
			return 1
		}
		return -1
	}
	if w.Kind == KindJob && !pod.Created.Equal(other.Created) {
		return other.Created.Compare(pod.Created)
	}
	return cmp.Or(cmp.Compare(other.Blamed.Restarts, pod.Blamed.Restarts), cmp.Compare(pod.Name, other.Name))
}

// LacksPods reports whether its controller has pods to create whose refusal it would tell of only
// in an event. The other kinds have a ReplicaFailure condition.
func (w *Workload) LacksPods(pods []*Pod) bool {
	if !w.observed || (w.Kind != KindStatefulSet && w.Kind != KindDaemonSet && w.Kind != KindJob) {
		return false
	}
	active := 0
	for _, pod := range pods {
		if !pod.Finished {
			active++
		}
	}
	return active < w.Wanted
}

// RefusedPods returns a Failing verdict if the newest of a workload's FailedCreate events is newer
// than all its pods. Events outlive their cause by an hour, and a pod made since shows that it is over.
func RefusedPods(events []*unstructured.Unstructured, pods []*Pod) (Result, bool) {
	messages := map[time.Time]string{}
	for _, obj := range events {
		var event corev1.Event
		if runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &event) == nil {
			messages[event.LastTimestamp.Time] = max(messages[event.LastTimestamp.Time], event.Message)
		}
	}
	if len(messages) == 0 {
		return Result{}, false
	}
	newest := slices.MaxFunc(slices.Collect(maps.Keys(messages)), time.Time.Compare)
	if slices.ContainsFunc(pods, func(pod *Pod) bool { return !pod.Created.Before(newest) }) {
		return Result{}, false
	}
	return rolloutCannotCreate(messages[newest]), true
}
