package status

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"terraform-provider-k8s/internal/readiness/display"
	"terraform-provider-k8s/internal/readiness/kube"
)

// Tolerance is how many of a workload's pods may be unready or old.
type Tolerance struct {
	n       int
	percent bool
}

// ParseTolerance reads a count, or a percentage.
func ParseTolerance(text string) (Tolerance, error) {
	number, percent := strings.CutSuffix(text, "%")
	n, err := strconv.ParseUint(number, 10, 31)
	if err != nil || percent && n > 100 {
		return Tolerance{}, fmt.Errorf("%q is not a count such as 1, or a percentage from 0%% to 100%%", text)
	}
	return Tolerance{int(n), percent && n > 0}, nil
}

func (t Tolerance) of(wanted int) int {
	if t.percent {
		return wanted * t.n / 100
	}
	return t.n
}

// replicated is false of a Job and a Pod, which have no rollout.
func (w *Workload) replicated() bool { return w != nil && w.Kind != KindJob && w.Kind != KindPod }

// awaitOldPods holds a ready workload while it has a pod that is old or terminating.
func awaitOldPods(s scope, obj *Object, n ResourceStatus) ResourceStatus {
	if !s.WaitForOldPods || !obj.Workload.replicated() || n.State != Ready || n.Read != Answered {
		return n
	}
	// By label and not by owner: with revisionHistoryLimit: 0, a ReplicaSet is gone before its pods.
	pods, read := s.List(kube.Query{Kind: kube.Pods, Namespace: obj.GetNamespace(), Labels: obj.Workload.Selector})
	if !read.OK() {
		return read.ResourceStatus()
	}
	slices.SortFunc(pods, byName)
	for _, pod := range pods {
		known := slices.ContainsFunc(n.Pods.Old, func(old *Pod) bool { return old.UID == pod.Pod.UID })
		if !known && pod.GetDeletionTimestamp() != nil {
			n.Pods.Old = append(n.Pods.Old, pod.Pod)
		}
	}
	if old := n.Pods.Old; len(old) > 0 {
		n.Result = Is(Progressing, "OldPodsRemain", "it is rolled out, with %s still to go: %s", display.Count(len(old), "old pod"), podNames(old))
	}
	return n
}

// tolerate passes a workload that has few enough unready or old pods.
func tolerate(t Tolerance, n ResourceStatus) ResourceStatus {
	if t.n == 0 || n.Read != Answered || n.State == Ready || !n.Object.Workload.replicated() {
		return n
	}
	w := n.Object.Workload
	if own := n.Object.Own(); !w.observed || own.Class == StaleStatus || own.State == Suspended || own.State == Terminating {
		return n
	}
	var good, bad []*Pod
	failing := 0
	for _, pod := range n.Pods.All {
		switch {
		case pod.Finished:
		case pod.Result.State == Ready && !pod.Replaceable && !w.isOld(pod):
			good = append(good, pod)
		default:
			if bad = append(bad, pod); pod.Result.State <= Failing && w.hears(pod) {
				failing++
			}
		}
	}
	// Its controller must agree, since that alone knows of minReadySeconds.
	allowed, ready := t.of(w.Wanted), min(len(good), w.updated, w.available)
	switch short := max(w.Wanted-ready, len(n.Pods.Old)); {
	case ready == 0:
	case short <= allowed:
		bad = append(bad, slices.DeleteFunc(slices.Clone(n.Pods.Old), func(pod *Pod) bool { return slices.Contains(bad, pod) })...)
		passed := n.Object.node(Is(Ready, "WithinTolerance", "%d of %d pods are updated and ready", min(ready, w.Wanted), w.Wanted))
		passed.Warning = detail(fmt.Sprintf("max_unready_pods lets through %s, unready, old or missing", display.Count(short, "pod")), podNames(bad))
		passed.Pods = Pods{All: good, Settles: true}
		return passed
	case n.State <= Failing && n.Object.Own().State > Failing && failing > 0 && failing <= allowed:
		n.State, n.Pods.Crashing = Progressing, false // the others may yet make up for those
	}
	return n
}

func podNames(pods []*Pod) string {
	var names []string
	for _, pod := range pods {
		names = append(names, pod.Name)
	}
	slices.Sort(names)
	return strings.Join(display.Capped(names, 10), ", ")
}

// awaitRetirement is awaitOldPods for a whole revision that a custom resource has replaced.
func awaitRetirement(s scope, set *Object) ResourceStatus {
	n := set.node(Exists())
	found := podsOf(s, set.GetUID(), set.GetNamespace(), set.Workload)
	if !found.read.OK() {
		return found.read.ResourceStatus()
	}
	if old := slices.DeleteFunc(found.pods, func(pod *Pod) bool { return pod.Finished && pod.Result.State != Terminating }); len(old) > 0 {
		n.Result = Is(Progressing, "OldPodsRemain", "%s still to go: %s", display.Count(len(old), "old pod"), podNames(old))
	}
	return n
}
