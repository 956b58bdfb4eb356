package status

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/fields"

	"terraform-provider-k8s/internal/readiness/kube"
)

// Explorer is a View that answers at once, and so can look further than a rule may.
type Explorer interface {
	View
	// Kinds returns all that the cluster serves, or none if it cannot tell.
	Kinds() []kube.Kind
	// Prefetch makes many reads side by side.
	Prefetch([]kube.Query)
}

// Explain follows an unready node down to what holds it up: the pod, claim, class or node. It is for
// the error alone, so it changes no state, and says nothing of what it may not read.
func Explain(view Explorer, n ResourceStatus, goal *Goal) ResourceStatus {
	switch obj := n.Object; {
	case n.Read != Answered || n.State == Ready || n.Class == Held:
	case n.Class == NoSuchObject && goal != nil && goal.Kind.GroupKind() == KindJob:
		explainMissingJob(view, &n, goal)
	case n.Record != nil:
		explainHooks(view, &n)
	case n.Service.Name != "":
		adopt(&n, explainService(view, n.Service))
	case obj == nil || n.State == Outdated:
	case n.Class == StaleStatus:
		n.Hint = cmp.Or(n.Hint, "Check that its controller is running.")
	case !kube.BuiltIn(obj.Kind.Group):
		explainCustom(view, &n, nil)
	case obj.Pod != nil:
		explainPod(view, &n, obj.Pod)
	case obj.Workload != nil:
		explainWorkload(view, &n)
	case obj.Kind.GroupKind() == KindClaim:
		explainClaim(view, &n)
	case obj.Kind.Kind == "APIService" && customText(obj.Object, "spec.service.name") != "":
		adopt(&n, explainService(view, kube.Key{Namespace: customText(obj.Object, "spec.service.namespace"), Name: customText(obj.Object, "spec.service.name")}))
	}
	return n
}

// adopt puts a child first under a node as its cause, unless the child is ready or could not be read.
func adopt(n *ResourceStatus, child ResourceStatus) bool {
	if child.State == Ready || child.Read != Answered {
		return false
	}
	n.Children = slices.Insert(slices.Clone(n.Children), 0, child)
	n.Cause = cmp.Or(child.Cause, child.Ref.Kind+" "+child.Ref.Name+": "+child.Message)
	n.Pods.Culprit, n.Hint = cmp.Or(child.Pods.Culprit, n.Pods.Culprit), cmp.Or(child.Hint, n.Hint)
	return true
}

// judged is the verdict on a related object by its kind's rule, explained.
func judged(view Explorer, obj *Object) ResourceStatus {
	return Explain(view, kindRule(scope{view, &Options{}, &Memory{}}, obj), nil)
}

// related is judged for an object by name.
func related(view Explorer, kind kube.Kind, key kube.Key) ResourceStatus {
	obj, read := view.Get(kind, key)
	if !read.OK() {
		return Read{}.ResourceStatus()
	} else if obj == nil {
		return ResourceStatus{Ref: kind.Ref(key), Result: Is(Missing, "NotFound", "it does not exist")}
	}
	return judged(view, obj)
}

func explainWorkload(view Explorer, n *ResourceStatus) {
	w := n.Object.Workload
	if n.Pods.Culprit == nil && n.Cause == "" && n.State > Failing && n.Pods.Hidden == "" && w.Selector != "" {
		// No pod is at fault, so it waits for one that will not leave, or for one that will not end.
		pods, _ := view.List(kube.Query{Kind: kube.Pods, Namespace: n.Object.GetNamespace(), Labels: w.Selector})
		slices.SortFunc(pods, byName)
		for _, obj := range pods {
			pod := *obj.Pod
			if w.Kind == KindJob && pod.Result.State == Ready && !pod.Finished {
				pod.Result = Is(Progressing, "Running", "it is still running")
			}
			if pod.Result.State != Ready && !pod.Finished && (n.Pods.Culprit == nil || pod.Replaceable && !n.Pods.Culprit.Replaceable) {
				n.Pods.Culprit = &pod
			}
		}
		if pod := n.Pods.Culprit; pod != nil {
			n.Children, n.Cause = podNodes(*n), "pod "+pod.Name+": "+pod.Result.Message
		}
	}
	switch pod := n.Pods.Culprit; {
	case pod != nil && len(n.Children) > 0:
		leaf := &n.Children[0]
		for len(leaf.Children) > 0 {
			leaf = &leaf.Children[0]
		}
		if explainPod(view, leaf, pod); leaf.Cause != "" {
			n.Cause, n.Hint = leaf.Cause, cmp.Or(n.Hint, leaf.Hint)
		}
	case w.Kind == KindJob && n.State == Failed && n.Pods.Hidden == "" && len(n.Pods.All) == 0:
		n.Hint = "There is no log, because its pods are gone."
		if customText(w.Template, "spec.restartPolicy") == string(corev1.RestartPolicyOnFailure) {
			n.Hint = "There is no log: with restartPolicy: OnFailure, Kubernetes deletes the pod as the Job fails. restartPolicy: Never keeps it."
		}
	}
}

// explainPod looks for what a pod's own status does not show: its claims and its node.
func explainPod(view Explorer, n *ResourceStatus, pod *Pod) {
	if pod.Result.State <= Failing || pod.Finished {
		return
	}
	if pod.node != "" {
		switch node := related(view, kube.Nodes, kube.Key{Name: pod.node}); {
		case adopt(n, node):
			return
		case node.Read != Answered && pod.Blamed.Name == "": // nodes may not be read
			n.Cause = fmt.Sprintf("pod %s on node %s: %s", pod.Name, pod.node, pod.Result.Message)
		}
	}
	for _, name := range pod.claims {
		if pod.Running.Name == "" && adopt(n, related(view, kube.PersistentVolumeClaims, kube.Key{Namespace: pod.Namespace, Name: name})) {
			return
		}
	}
}

func explainClaim(view Explorer, n *ResourceStatus) {
	if name := customText(n.Object.Object, "spec.storageClassName"); name != "" && customText(n.Object.Object, "status.phase") != string(corev1.ClaimBound) {
		if class, read := view.Get(kube.StorageClasses, kube.Key{Name: name}); read.OK() && class == nil {
			n.Cause = fmt.Sprintf("PersistentVolumeClaim %s names storage class %q, which does not exist", n.Object.GetName(), name)
			n.Message = "it is not bound"
		}
	}
}

// explainService says why a Service has too few endpoints. It is Ready if it cannot tell.
func explainService(view Explorer, key kube.Key) ResourceStatus {
	n := related(view, kube.Services, key)
	if n.Object == nil || len(selectorOf(n.Object)) == 0 {
		return n
	}
	selector := selectorOf(n.Object).String()
	pods, read := view.List(kube.Query{Kind: kube.Pods, Namespace: key.Namespace, Labels: selector})
	pods = slices.DeleteFunc(pods, func(pod *Object) bool { return pod.Pod.Finished })
	if read.OK() && len(pods) == 0 {
		n.Result = Is(Progressing, "NoPods", "its selector %s matches no pod", selector)
	}
	slices.SortFunc(pods, func(a, b *Object) int { return cmp.Or(cmp.Compare(a.Own().State, b.Own().State), byName(a, b)) })
	if len(pods) > 0 && adopt(&n, judged(view, pods[0])) {
		n.Result = Is(Progressing, "PodsNotReady", "its pods are not all ready")
	}
	return n
}

// explainMissingJob tells of a Job that a TTL may have deleted before the wait began. Its events
// outlive it, but may be those of an earlier Job of the same name, so they pass nothing.
func explainMissingJob(view Explorer, n *ResourceStatus, goal *Goal) {
	if goal.Desired != nil {
		if ttl, ok := wholeNumber(customField(goal.Desired.Object, "spec.ttlSecondsAfterFinished")); ok {
			n.Message += fmt.Sprintf("; it has ttlSecondsAfterFinished: %d, so it may have ended and been deleted", ttl)
			n.Hint = `Raise the TTL above the time until the gate runs, or leave the Job out with until = "skip".`
		}
	}
	about := fields.AndSelectors(fields.OneTermEqualSelector("involvedObject.kind", KindJob.Kind), fields.OneTermEqualSelector("involvedObject.name", goal.Key.Name))
	events, _ := view.List(kube.Query{Kind: kube.Events, Namespace: goal.Key.Namespace, Fields: about.String()})
	ends := slices.DeleteFunc(events, func(e *Object) bool {
		return !slices.Contains([]string{"Completed", "BackoffLimitExceeded", "DeadlineExceeded", "PodFailurePolicy"}, customText(e.Object, "reason"))
	})
	if len(ends) > 0 {
		at := func(e *Object) string { return customText(e.Object, "lastTimestamp") }
		last := slices.MaxFunc(ends, func(a, b *Object) int { return strings.Compare(at(a), at(b)) })
		n.Message += fmt.Sprintf("; a Job of that name ended at %s: %s", at(last), customText(last.Object, "message"))
	}
}
