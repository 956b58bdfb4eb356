package status

import (
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"

	"terraform-provider-k8s/internal/readiness/display"
	"terraform-provider-k8s/internal/readiness/kube"
)

// absence is the rule of a wait for deletion.
func absence(view View, g *Goal, obj *Object) ResourceStatus {
	if obj != nil && !obj.Deleted {
		v := Deletion(obj.Unstructured)
		if obj.GetDeletionTimestamp() == nil {
			v = Is(Progressing, "Exists", "its deletion has not begun%s", finalizersOf(obj.Unstructured)).WithHint("This wait deletes nothing: something else must.")
		}
		return obj.node(v.As(StillThere))
	}
	// In other groups, such as RBAC's, a name may be almost anything.
	if slices.Contains([]string{"", "apps", "batch"}, g.Kind.Group) && g.Kind.Kind != kube.Events.Kind && len(validation.IsDNS1123Subdomain(g.Key.Name)) > 0 {
		return Is(Invalid, "InvalidName", "no %s can have this name, so its absence proves nothing", g.Kind.Kind).ResourceStatus()
	}
	return Draining(view, g.Kind, g.Key.Namespace, func(owner string, _ *Object) bool { return owner == g.Key.Name })
}

// lineage says how the pods of a kind are found once their owner has gone.
type lineage struct {
	// label is on each of them.
	label string
	// through is the kind between the owner and its pods, if any. Its names are the owner's and a suffix.
	through kube.Kind
}

var lineages = map[schema.GroupKind]lineage{
	KindDeployment:                    {appsv1.DefaultDeploymentUniqueLabelKey, kube.ReplicaSets},
	{Group: "batch", Kind: "CronJob"}: {"job-name", kube.Jobs},
	KindStatefulSet:                   {label: appsv1.StatefulSetRevisionLabel},
	KindDaemonSet:                     {label: appsv1.ControllerRevisionHashLabelKey},
	KindJob:                           {label: "job-name"},
	KindReplicaSet:                    {},
	KindReplicationController:         {},
}

// Draining is Ready once the pods of some workloads that have gone are gone too, or may not be read.
// meant picks them by their owner's name. A pod that was orphaned is meant to stay, and does not count.
func Draining(view View, kind kube.Kind, namespace string, meant func(owner string, pod *Object) bool) ResourceStatus {
	gone := Is(Ready, "Gone", "it is gone").ResourceStatus()
	line, hasPods := lineages[kind.GroupKind()]
	if !hasPods {
		return gone
	}
	pods, read := view.List(kube.Query{Kind: kube.Pods, Namespace: namespace, Labels: line.label})
	if read.Forbidden() {
		return gone
	} else if !read.OK() {
		return read.ResourceStatus()
	}
	var left []*Object
	for _, pod := range pods {
		owner := ptr.Deref(metav1.GetControllerOfNoCopy(pod), metav1.OwnerReference{})
		if line.through.Kind == "" {
			if owner.Kind == kind.Kind && meant(owner.Name, pod) {
				left = append(left, pod)
			}
			continue
		}
		if owner.Kind != line.through.Kind || !meant(owner.Name[:max(0, strings.LastIndex(owner.Name, "-"))], pod) {
			continue
		}
		if pod.GetDeletionTimestamp() == nil {
			switch parent, read := view.Get(line.through, kube.Key{Namespace: pod.GetNamespace(), Name: owner.Name}); {
			case !read.OK() && !read.Forbidden():
				return read.ResourceStatus()
			case read.Forbidden(), parent != nil && !parent.Deleted && ptr.Deref(metav1.GetControllerOfNoCopy(parent), metav1.OwnerReference{}).Kind != kind.Kind:
				continue
			}
		}
		left = append(left, pod)
	}
	if len(left) == 0 {
		return gone
	}
	n := Is(Terminating, "PodsRemain", "it is deleted, with %s still to go", display.Count(len(left), "pod")).As(StillThere).ResourceStatus()
	slices.SortFunc(left, byName)
	for _, pod := range left[:min(len(left), maxPodNodes)] {
		n.Children = append(n.Children, absence(view, nil, pod))
	}
	n.Cause = "pod " + left[0].GetName() + " remains: " + n.Children[0].Message
	return n
}

func byName(a, b *Object) int { return strings.Compare(a.GetName(), b.GetName()) }
