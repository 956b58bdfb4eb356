package readiness

import (
	"cmp"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/manifest"
	"terraform-provider-k8s/internal/readiness/status"
)

// role is what a subject stands for.
type role uint8

const (
	roleObject role = iota
	roleProbe
	// These two are shown only while they are not ready.
	roleCount
	roleRelease
)

type subjectID struct {
	kube.Ref
	role role
	// index tells apart subjects of one name: two counts of the same selector.
	index int
}

// subject is one thing that the gate has a verdict on: an object, or a count, release or probe.
type subject struct {
	subjectID
	look func(*subject) observation

	planned
	groups []*group

	seen observation
	// lastSeen is the latest observation that was made with the cluster in view.
	lastSeen observation
	sources  []source
	wake     time.Time
	dirty    bool
	dropped  bool

	memo       memo
	history    history
	childScope childScope
	readyAfter time.Duration
	announced  string
}

// planned is what the plan says of an object.
type planned struct {
	kind           kube.Kind
	queries        []kube.Query // nil unless it is named
	desired, prior *unstructured.Unstructured
	released       bool
}

// observation is one look at a subject.
type observation struct {
	status.Verdict
	// cause is what is wrong further down its tree.
	cause string
	live  *entry
	tree  tree

	// unread is set while its first read is outstanding, and blind when a read has failed.
	unread, blind bool
	// refused is set with blind when the failure was one of access.
	refused bool
	// doomed is set when its failure counts.
	doomed bool
	// busy is set on a workload or custom resource that others may be waiting for.
	busy bool
	// wake is when time alone will change the verdict.
	wake time.Time

	differences []manifest.Difference
	outputs     map[string]string
}

// text is the whole of what there is to say of it, on one line.
func (o observation) text() string {
	if o.cause == "" || o.Message == "" {
		return o.Message + o.cause
	}
	return o.Message + "; " + o.cause
}

func notRead() observation {
	return observation{Verdict: status.Verdict{State: status.Unknown, Reason: "NotRead"}, unread: true}
}

// unreadable is the observation of something whose read failed with err, or with nil is outstanding.
func unreadable(err *kube.Error) observation {
	switch {
	case err == nil:
		return notRead()
	case err.Fault == kube.Rejected:
		return observation{Verdict: status.Is(status.Invalid, "Rejected", "the API server rejects the request: %s", err.Message)}
	}
	reason := cmp.Or(map[kube.Fault]string{kube.Forbidden: "Forbidden", kube.Untrusted: "Unauthorized"}[err.Fault], "Unreachable")
	return observation{Verdict: status.Is(status.Unknown, reason, "%s", err.Message).WithHint(err.Hint), blind: true, refused: err.Access()}
}

func (s *subject) shown() bool {
	return s.role < roleCount || s.seen.State != status.Ready
}

// tally counts over all subjects, so that no turn of the loop need visit them all.
type tally struct {
	shown, ready, busy int
	// unread counts those whose read is outstanding, or failed in a way that is worth retrying.
	unread int
	// lastArrival is when a workload or custom resource last became ready.
	lastArrival time.Time
}

// count adds a subject to the tallies that it belongs to, or with -1 takes it out.
func (g *gate) count(s *subject, n int) {
	if s.shown() {
		g.tally.shown += n
		g.tally.ready += n * one(s.seen.State == status.Ready)
	}
	g.tally.busy += n * one(s.seen.busy)
	g.tally.unread += n * one(s.seen.unread || s.seen.blind && !s.seen.refused)
	for _, group := range s.groups {
		group.count(s, n)
	}
}

func one(b bool) int {
	if b {
		return 1
	}
	return 0
}

// touch marks subjects to be judged again.
func (g *gate) touch(subjects ...*subject) {
	for _, s := range subjects {
		if !s.dirty && !s.dropped {
			s.dirty, g.dirty = true, append(g.dirty, s)
		}
	}
}

func (g *gate) judgeDirty() {
	for len(g.dirty) > 0 {
		batch, busy, arrival := g.dirty, g.tally.busy > 0, g.tally.lastArrival
		g.dirty = nil
		for _, s := range batch {
			if s.dirty = false; !s.dropped {
				g.judge(s)
			}
		}
		// Error windows depend on both. They only grow with an arrival, and their alarms see to that,
		// but one that has just run out must be looked at again.
		if busy != (g.tally.busy > 0) || !arrival.Equal(g.tally.lastArrival) && g.anyDoomed() {
			for _, s := range g.subjects {
				if s.history.window.open() {
					g.touch(s)
				}
			}
		}
	}
}

func (g *gate) anyDoomed() bool {
	for _, group := range g.groups {
		if group.doomed > 0 {
			return true
		}
	}
	return false
}

func (g *gate) judge(s *subject) {
	s.sources = s.sources[:0]
	o := s.look(s)
	s.history.follow(s, o)
	g.settle(s, &o)
	g.timeWindow(s, &o)

	g.count(s, -1)
	before := s.seen
	s.seen = o
	g.count(s, 1)
	if !o.blind && !o.unread {
		s.lastSeen = o
	}
	if o.State == status.Ready && before.State != status.Ready {
		s.readyAfter = g.now.Sub(g.began)
	}
	if s.counted(before) != s.counted(o) {
		for _, group := range s.groups {
			if group.check != nil {
				g.touch(group.check)
			}
		}
	}
	g.alarms.set(s, o.wake)
	g.progress.note(s, g.now)
}
