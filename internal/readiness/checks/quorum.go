package checks

import (
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"terraform-provider-k8s/internal/readiness/display"
	"terraform-provider-k8s/internal/readiness/hold"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/status"
)

// SelectorGroup is the objects of a block with no name, of which enough must be ready.
type SelectorGroup struct {
	*Target
	Kind kube.Kind
	// Members are from the manifest. Query, if it is not nil, selects more from the cluster.
	Members []ID
	Query   *kube.Query
	// Count is the check that says whether the right number match.
	Count ID
}

// Tally counts a set of checks.
type Tally struct{ All, Present, Ready, Fatal int }

// Admits reports whether an object of the query is a member.
func (q *SelectorGroup) Admits(obj *status.Object) bool {
	if q.Until == status.UntilAbsent {
		return obj != nil && !obj.Deleted
	}
	// The controller of an evicted pod has replaced it, and leaves it lying.
	return obj != nil && (obj.Pod == nil || obj.Owner == "" || !obj.Pod.Replaceable || !obj.Pod.Finished)
}

// Met reports whether enough members are ready.
func (q *SelectorGroup) Met(t Tally) bool { return t.Ready >= ptr.Deref(q.MinReady, t.All) }

// Lost reports whether so many have failed that the rest cannot meet it.
func (q *SelectorGroup) Lost(t Tally) bool {
	if q.MinReady == nil {
		return t.Fatal > 0
	}
	return t.Fatal > max(t.All, *q.MinReady, ptr.Deref(q.MinCount, 0))-*q.MinReady
}

// JudgeCount judges how many members there are. read is that of the query, and names lists them.
func (q *SelectorGroup) JudgeCount(read status.Read, t Tally, names func() []string) status.ResourceStatus {
	least, absent := 0, q.Until == status.UntilAbsent
	if q.Query != nil && !read.OK() {
		return status.Unlisted(q.Kind, read, absent)
	} else if q.Query != nil && !absent {
		least = 1
	}
	switch least = max(ptr.Deref(q.MinCount, least), ptr.Deref(q.MinReady, 0)); {
	case t.Present == 0 && least > 0:
		return status.Is(status.Missing, "NoMatch", "nothing matches").ResourceStatus()
	case t.Present < least:
		return status.Is(status.Missing, "TooFew", "only %d of the %d needed exist", t.Present, least).ResourceStatus()
	case q.MaxCount != nil && t.Present > *q.MaxCount:
		return status.Is(status.Failing, "TooMany", "%d match, and max_count is %d: %s", t.Present, *q.MaxCount, strings.Join(display.Capped(names(), 10), ", ")).ResourceStatus()
	}
	return status.Result{State: status.Ready}.ResourceStatus()
}

// Add counts a check in, or with -1 out.
func (t *Tally) Add(d hold.Decision, n int) {
	t.All += n
	if d.Present() {
		t.Present += n
	}
	if d.State == status.Ready {
		t.Ready += n
	} else if d.Fatal {
		t.Fatal += n
	}
}

// JudgeDraining is the count of a quorum that must be absent. Once it has no members, it waits for
// the pods of those that it has had, and for pods that its selector matches too.
func (q *SelectorGroup) JudgeDraining(view status.View, t Tally, had map[kube.Key]bool) status.ResourceStatus {
	if t.All > 0 {
		return status.Result{State: status.Ready}.ResourceStatus()
	}
	return status.Draining(view, q.Kind, q.Query.Namespace, func(owner string, pod *status.Object) bool {
		return had[kube.Key{Namespace: pod.GetNamespace(), Name: owner}] ||
			q.Fields == nil && (q.Labels == nil || q.Labels.Matches(labels.Set(pod.GetLabels())) && pod.GetDeletionTimestamp() != nil)
	})
}
