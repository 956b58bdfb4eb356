package status

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"terraform-provider-k8s/internal/readiness/display"
	"terraform-provider-k8s/internal/readiness/kube"
)

// maxPodNodes is for each workload, after pods that fail alike have been folded.
const maxPodNodes = 3

func workloadRule(s scope, obj *Object) ResourceStatus {
	return tolerate(s.maxUnready, awaitOldPods(s, obj, withPods(s, obj, obj.Own(), obj.Workload.Wanted)))
}

// withPods lets a workload's pods explain the verdict own. If that is Ready, it claims wanted ready pods.
func withPods(s scope, obj *Object, own Result, wanted int) ResourceStatus {
	w, n := obj.Workload, obj.node(own)
	n.Pods = Pods{Settles: w.Kind != KindJob, Unprobed: w.Unprobed}
	if own.State == Ready && (!n.Pods.Settles || s.NoSettling && !s.WaitForOldPods) {
		return n
	}
	found := podSet{pods: []*Pod{obj.Pod}, read: Read{Synced: true}}
	if w.Kind != KindPod {
		found = podsOf(s, obj.GetUID(), obj.GetNamespace(), w)
	}
	switch {
	case found.read.Forbidden():
		n.Pods.Hidden, n.Pods.Unseen = found.resource, w.Wanted > 0
		return n
	// A pass needs the pods as evidence. A failure is worth one read of them, to say why.
	case !found.read.OK() && (own.State == Ready || found.read.Err == nil):
		return found.read.ResourceStatus()
	case !found.read.OK():
		return n
	}

	if set := found.replicaSet; set != nil && own.State == Progressing && own.Class != StaleStatus && set.Own().State == Failing {
		n.Result = set.Own() // it hears of a quota first
	}
	n = w.Explain(n, found.pods)
	n.Pods.Old = slices.DeleteFunc(slices.Clone(found.old), func(pod *Pod) bool {
		return pod.Finished || pod.Result.State == Terminating && !s.WaitForOldPods
	})
	if n.State == Progressing && w.LacksPods(found.pods) {
		events, _ := s.Owned(obj.GetUID(), kube.Query{Kind: kube.Events, Namespace: obj.GetNamespace(), Fields: "reason=FailedCreate"})
		if v, refused := RefusedPods(raw(events), found.pods); refused {
			n.State, n.Reason, n.Cause, n.Pods.Culprit = v.State, v.Reason, v.Message, nil
		}
	}
	excuseQuota(s, &n, slices.ContainsFunc(slices.Concat(found.pods, found.old), func(pod *Pod) bool { return pod.Result.State == Terminating }))
	if w.Kind == KindJob {
		recallAttempt(s.Memory, &n)
	} else if n.State == Ready {
		countReady(&n, wanted)
	}
	if w.Kind != KindPod && n.Pods.Culprit != nil {
		n.Children = podNodes(n)
		if set := found.replicaSet; set != nil {
			parent := set.node(set.Own())
			parent.State, parent.Children = min(parent.State, max(n.State, n.Pods.Culprit.Result.State)), n.Children
			n.Children = []ResourceStatus{parent}
		}
	}
	return n
}

// podSet is a workload's current ReplicaSet and its pods, in order of name, or the read that is not OK.
type podSet struct {
	replicaSet *Object
	// old holds the pods of its other ReplicaSets.
	pods, old []*Pod
	read      Read
	resource  string
}

func podsOf(s scope, owner types.UID, namespace string, w *Workload) (found podSet) {
	query := kube.Query{Kind: kube.Pods, Namespace: namespace, Labels: w.Selector}
	pods, read := s.Owned(owner, query)
	if w.Kind == KindDeployment {
		sets, read := s.Owned(owner, kube.Query{Kind: kube.ReplicaSets, Namespace: namespace, Labels: w.Selector})
		if !read.OK() {
			return podSet{read: read, resource: kube.ReplicaSets.Resource}
		}
		found.replicaSet = w.CurrentReplicaSet(sets)
		for _, set := range sets {
			owned, _ := s.Owned(set.GetUID(), query)
			if set == found.replicaSet {
				pods = owned
				continue
			}
			for _, pod := range owned {
				found.old = append(found.old, pod.Pod)
			}
		}
	}
	for _, pod := range pods {
		found.pods = append(found.pods, pod.Pod)
	}
	slices.SortFunc(found.pods, func(a, b *Pod) int { return strings.Compare(a.Name, b.Name) })
	found.read, found.resource = read, kube.Pods.Resource
	return found
}

func raw(objects []*Object) (all []*unstructured.Unstructured) {
	for _, obj := range objects {
		all = append(all, obj.Unstructured)
	}
	return all
}

// countReady checks a ready workload against its pods. One of the two streams may be behind.
func countReady(n *ResourceStatus, wanted int) {
	var unready *Pod
	for _, pod := range n.Pods.All {
		switch {
		case (pod.Finished || pod.Replaceable) && pod != n.Object.Pod:
		case pod.Result.State == Ready || pod.Finished:
			wanted--
		default:
			unready = pod
		}
	}
	if n.Pods.Unseen = wanted > 0; wanted > 0 && unready != nil {
		n.Result, n.Cause, n.Pods.Culprit = Is(Progressing, unready.Result.Reason, "pod %s is not ready", unready.Name), unready.Result.Message, unready
	}
}

// recallAttempt keeps the latest sign of trouble in a Job's pods, and blames it once the Job has failed.
func recallAttempt(m *Memory, n *ResourceStatus) {
	if m.job != n.UID {
		m.job, m.Attempt = n.UID, nil
	}
	if culprit := n.Pods.Culprit; culprit != nil && (m.Attempt == nil || m.Attempt.Exit == "") {
		m.Attempt = culprit
	}
	for _, pod := range n.Pods.All {
		if pod.Exit != "" && !pod.Replaceable && (m.Attempt == nil || m.Attempt.Exit == "" || pod.UID == m.Attempt.UID || pod.Created.After(m.Attempt.Created)) {
			m.Attempt = pod
		}
	}
	if n.State == Failed && m.Attempt != nil && (n.Pods.Culprit == nil || n.Pods.Culprit.Result.State > Failing) {
		n.Pods.Culprit, n.Cause = m.Attempt, cmp.Or(m.Attempt.Exit, m.Attempt.Result.Message)
	}
}

// podNodes folds a workload's unready pods by fault, with the culprit first.
func podNodes(n ResourceStatus) (nodes []ResourceStatus) {
	culprit := n.Pods.Culprit
	firsts, more := []*Pod{culprit}, map[Fault]int{culprit.Fault(): 1}
	for _, pod := range n.Pods.All {
		if pod.UID != culprit.UID && !pod.Replaceable && pod.Result.State != Ready {
			if more[pod.Fault()]++; more[pod.Fault()] == 1 {
				firsts = append(firsts, pod)
			}
		}
	}
	for _, pod := range firsts[:min(len(firsts), maxPodNodes)] {
		v := pod.Result
		if pod == culprit && n.Cause != "" && n.Cause != v.Message { // a Job's pod, as it last crashed
			v.State, v.Message = n.State, n.Cause
		}
		if pod.Blamed.Restarts > 0 {
			v.Message += ", " + display.Count(pod.Blamed.Restarts, "restart")
		}
		if others := more[pod.Fault()] - 1; others > 0 {
			v.Message += fmt.Sprintf(" (and %d more like it)", others)
		}
		nodes = append(nodes, ResourceStatus{Result: v, Ref: kube.Pods.Ref(pod.Key), UID: pod.UID})
	}
	return nodes
}
