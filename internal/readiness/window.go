package readiness

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/status"
)

// busyFactor stretches the window while something else that the failing object may need, such as
// its database, is still coming up.
const busyFactor = 4

// window times a failure that might heal.
type window struct {
	since time.Time
	// lastFailing is the last moment at which it is known to have been failing.
	lastFailing time.Time
	// pod is the pod that is held to account for it.
	pod types.UID
	// crash is the latest repeated crash, by the node's clock, and crashSeen when we learnt of it.
	crash, crashSeen time.Time
	// refusedSince times a refusal of access, which is a fault of ours and not of the object.
	refusedSince time.Time
}

func (w *window) open() bool { return !w.since.IsZero() }

// timeWindow decides whether an observation's failure counts yet.
func (g *gate) timeWindow(s *subject, o *observation) {
	w := &s.history.window
	switch {
	case o.refused:
		if w.refusedSince.IsZero() {
			w.refusedSince = g.now
		}
		g.doomAt(o, w.refusedSince.Add(g.spec.ErrorWindow))
		return
	case o.blind || o.unread:
		w.refusedSince = time.Time{}
		return
	}
	w.refusedSince = time.Time{}
	g.moveWindow(s, o)
	g.noteArrival(s, o)
	if o.State < status.Failing {
		o.doomed = true
	}
	if o.State != status.Failing {
		return
	}

	length := g.spec.ErrorWindow
	if g.tally.busy-one(s.seen.busy) > 0 {
		length *= busyFactor
	}
	end := slices.MaxFunc([]time.Time{w.since, g.tally.lastArrival}, time.Time.Compare).Add(length)
	if o.tree.crashing && !g.now.Before(end) && w.crashSeen.Before(end) {
		// What it needs may have come up during its back-off, so it gets its next try.
		o.tree.awaitsRestart = true
		return
	}
	g.doomAt(o, end)
}

func (g *gate) doomAt(o *observation, end time.Time) {
	if o.doomed = !g.now.Before(end); !o.doomed {
		o.wake = earliest(o.wake, end)
	}
}

// moveWindow opens and closes the window. Anything but a workload closes it as soon as it stops
// failing. A crash loop is not failing for part of each turn, so a workload's stays open until it
// has settled, or its pod has, or it has had no pod to account for and no failure for a whole window.
func (g *gate) moveWindow(s *subject, o *observation) {
	h, w := &s.history, &s.history.window
	if o.tree.lastCrash.After(w.crash) {
		w.crash, w.crashSeen = o.tree.lastCrash, g.now
	}
	if s.seen.State == status.Failing {
		w.lastFailing = g.now
	}
	i := slices.IndexFunc(o.tree.pods, func(pod *status.Pod) bool { return pod.UID == w.pod && !pod.Replaceable && !pod.Finished })
	if w.open() {
		var closes time.Time
		switch {
		case i >= 0 && o.tree.pods[i].Verdict.State == status.Ready && o.State != status.Ready:
			if closes = h.provenAt(o.tree.pods[i]); closes.IsZero() {
				closes = g.now
			}
		case o.State == status.Failing:
		case o.State == status.Ready, s.memo.workload == nil && o.Reason != reasonSettling:
			closes = g.now
		case i < 0:
			closes = w.lastFailing.Add(g.spec.ErrorWindow)
		}
		if closes.After(g.now) {
			o.wake = earliest(o.wake, closes)
		} else if !closes.IsZero() {
			w.since, i = time.Time{}, -1
		}
	}
	if o.State != status.Failing {
		return
	}
	if !w.open() {
		w.since, w.pod, i = g.now, "", -1
	}
	if i < 0 && o.tree.culprit != nil {
		w.pod = o.tree.culprit.UID
	}
}

// noteArrival tracks the workloads and custom resources that a failing object may be waiting for.
// One that is itself in trouble does not count, or two crash loops would excuse each other.
func (g *gate) noteArrival(s *subject, o *observation) {
	h := &s.history
	if s.role != roleObject || s.memo.workload == nil && kube.BuiltIn(s.Group) {
		return
	}
	o.busy = o.State == status.Progressing && !h.window.open()
	if o.State == status.Ready && h.awaited && !h.counted {
		h.counted, g.tally.lastArrival = true, g.now
	}
	h.awaited = h.awaited || o.State != status.Ready
}
