package readiness

import (
	"context"
	"slices"
	"strings"
	"time"

	"terraform-provider-k8s/internal/readiness/diagnose"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/status"
)

// tree is what lies under a workload.
type tree struct {
	replicaSet *entry
	pods       []*status.Pod
	culprit    *status.Pod
	crashing   bool
	lastCrash  time.Time
	// awaitsRestart is set when its error window is over, and its next crash will end the wait.
	awaitsRestart bool

	// settles is set when it must be held for its containers to prove themselves.
	settles bool
	// wanted is how many ready pods its verdict claims, and unprobed is as in status.Workload.
	wanted   int
	unprobed bool
	// hidden is the kind of child that may not be read, if any.
	hidden string
}

// lookAtWorkload lets a workload's children explain the verdict own.
func (g *gate) lookAtWorkload(s *subject, own status.Verdict) observation {
	w := s.memo.workload
	o := observation{Verdict: own}
	o.tree = tree{settles: w.Kind != status.KindJob, wanted: w.Wanted, unprobed: w.Unprobed}
	if own.State == status.Ready && (!o.tree.settles || g.spec.StableFor != nil && *g.spec.StableFor == 0) {
		return o
	}
	if f := g.collect(s, &o.tree); f != nil && f.refused() {
		o.tree.hidden = f.query.Kind.Resource
		return o
	} else if f != nil {
		// A pass needs the pods as evidence. A failure is worth one read of them, to say why.
		if own.State == status.Ready || f.standing.Err == nil {
			return unreadable(f.standing.Err)
		}
		return o
	}

	if set := o.tree.replicaSet; set != nil && own.State == status.Progressing && own.Reason != status.ReasonUnobserved {
		if v := status.Of(set.Unstructured); v.State == status.Failing { // it hears of a quota first
			own = v
		}
	}
	e := w.Explain(own, o.tree.pods)
	o.Verdict, o.cause = e.Verdict, e.Cause
	o.tree.culprit, o.tree.crashing, o.tree.lastCrash = e.Culprit, e.Crashing, e.LastCrash
	if o.State == status.Progressing && w.LacksPods(o.tree.pods) {
		events := g.open(s, kube.Query{Kind: kube.Events, Namespace: s.Namespace, Fields: "reason=FailedCreate"})
		if v, refused := status.RefusedPods(objectsOf(events.ownedBy(s, s.memo.live.GetUID())), o.tree.pods); refused {
			o.State, o.Reason, o.cause, o.tree.culprit = v.State, v.Reason, v.Message, nil
		}
	}
	if w.Kind == status.KindJob {
		g.rememberAttempts(s, &o)
	}
	return o
}

// collect fills in a workload's current ReplicaSet and pods, by owner UID and in order of name. It
// returns the feed that could not be read, if any.
func (g *gate) collect(s *subject, t *tree) *feed {
	w, owner := s.memo.workload, s.memo.live
	if w.Kind == status.KindPod {
		t.pods = []*status.Pod{owner.pod}
		return nil
	}
	pods := g.open(s, g.childQueries(s, kube.Pods, w.Selector)...)
	if w.Kind == status.KindDeployment {
		sets := g.open(s, g.childQueries(s, kube.ReplicaSets, w.Selector)...)
		if !sets.readable() {
			return sets
		}
		owned := sets.ownedBy(s, owner.GetUID())
		if current := w.CurrentReplicaSet(objectsOf(owned)); current != nil {
			t.replicaSet = owned[kube.KeyOf(current)]
		}
		owner = t.replicaSet
	}
	if !pods.readable() {
		return pods
	}
	if owner != nil {
		for _, e := range pods.ownedBy(s, owner.GetUID()) {
			t.pods = append(t.pods, e.pod)
		}
		slices.SortFunc(t.pods, func(a, b *status.Pod) int { return strings.Compare(a.Name, b.Name) })
	}
	return nil
}

// attempt is the latest sign of trouble in a Job's pods. A Job's controller deletes its pod as it
// gives up, and a TTL deletes everything, so the cause and the log are kept while they are there.
type attempt struct {
	pod   *status.Pod
	cause string
	log   *keptLog
}

// keptLog is a log that is being read in the background. lines may be read once done is closed.
type keptLog struct {
	pod       string
	container status.Container
	done      chan struct{}
	lines     []string
	// earlier is the log of the attempt before, in case this one comes too late.
	earlier *keptLog
}

func (g *gate) rememberAttempts(s *subject, o *observation) {
	last := &s.history.attempt
	var exited *status.Pod
	for _, pod := range o.tree.pods {
		if pod.Exit != "" && !pod.Replaceable && (exited == nil || pod.Created.After(exited.Created)) {
			exited = pod
		}
	}
	switch {
	case exited != nil:
		last.pod, last.cause = exited, exited.Exit
		g.keepLog(s, exited)
	case o.tree.culprit != nil && (last.pod == nil || last.pod.Exit == ""):
		last.pod, last.cause = o.tree.culprit, o.cause
	}
	if o.State == status.Failed && last.pod != nil && (o.tree.culprit == nil || o.tree.culprit.Verdict.State > status.Failing) {
		o.tree.culprit, o.cause = last.pod, last.cause
	}
}

func (g *gate) keepLog(s *subject, pod *status.Pod) {
	earlier := s.history.attempt.log
	if g.spec.LogLines == 0 || g.spec.Once || earlier != nil && earlier.pod == pod.Name && earlier.container == pod.Exited {
		return
	}
	if earlier != nil {
		select {
		case <-earlier.done:
		default:
			return // one read at a time, however many pods fail
		}
		if len(earlier.lines) == 0 {
			earlier = earlier.earlier
		} else {
			earlier.earlier = nil
		}
	}
	log := &keptLog{pod: pod.Name, container: pod.Exited, done: make(chan struct{}), earlier: earlier}
	s.history.attempt.log = log
	g.spawn(func(ctx context.Context) {
		defer close(log.done)
		key := kube.Key{Namespace: s.Namespace, Name: log.pod}
		log.lines, _ = diagnose.Log(ctx, g.client, key, log.container.Name, log.container.Previous, g.spec.LogLines) // read again at the end
	})
}
