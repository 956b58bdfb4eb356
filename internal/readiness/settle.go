package readiness

import (
	"cmp"
	"reflect"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"terraform-provider-k8s/internal/readiness/status"
)

// settleTime is how long a container must run before its being Ready is believed, if it has no
// probe or has restarted.
const settleTime = 10 * time.Second

const reasonSettling = "Settling"

// history is what a subject's verdict depends on besides the present.
type history struct {
	// These tell one incarnation of an object from the next.
	live     *entry
	template map[string]any

	// arrived is the UID of the object that was seen to be the one in the manifest.
	arrived types.UID
	// readySince is when its unbroken run of readiness began.
	readySince time.Time
	restarts   map[types.UID]int32
	// started holds when each pod's latest unproven start was first seen.
	started map[types.UID]sighting
	window  window
	attempt attempt
	// awaited is set once it has been seen on its way, and counted once it has then become ready.
	awaited, counted bool
}

type sighting struct {
	start, seen time.Time
}

// follow starts the history afresh for an object that has been replaced or given a new spec. For a
// workload that means a new pod template, since an autoscaler moves the generation.
func (h *history) follow(s *subject, o observation) {
	if o.live == nil || o.live == h.live || o.blind {
		return
	}
	var template map[string]any
	if s.memo.workload != nil {
		template = s.memo.workload.Template
	}
	if h.live != nil && (h.live.GetUID() != o.live.GetUID() || !reflect.DeepEqual(template, h.template) ||
		s.memo.workload == nil && h.live.GetGeneration() != o.live.GetGeneration()) {
		fresh := history{arrived: h.arrived, counted: h.counted}
		if h.attempt.pod != nil && h.live.GetUID() == o.live.GetUID() {
			fresh.attempt = h.attempt
		}
		*h = fresh
	}
	h.live, h.template = o.live, template
}

func (g *gate) stableFor() time.Duration {
	return ptr.Deref(g.spec.StableFor, 0)
}

// settle holds back a ready verdict that is too young to be believed.
func (g *gate) settle(s *subject, o *observation) {
	h := &s.history
	restarted := g.sightPods(h, o.tree.pods)
	if o.State != status.Ready || s.role >= roleCount {
		h.readySince = time.Time{}
		return
	}
	if h.readySince.IsZero() || restarted {
		h.readySince = g.now
	}

	var until time.Time
	hold := status.Is(status.Progressing, reasonSettling, "it is ready, and must stay so for %s", cmp.Or(g.stableFor(), settleTime))
	switch {
	case g.spec.StableFor != nil && !g.spec.Once:
		until = h.readySince.Add(*g.spec.StableFor)
	case g.spec.StableFor == nil && o.tree.settles:
		ready, unready := 0, (*status.Pod)(nil)
		for _, pod := range o.tree.pods {
			switch {
			case pod.Finished || pod.Replaceable:
				ready += one(s.memo.workload.Kind == status.KindPod)
			case pod.Verdict.State != status.Ready:
				unready = pod
			default:
				ready++
				if at := h.provenAt(pod); at.After(until) {
					until = at
				}
			}
		}
		hold.Message = "it is ready, and is held until its new or restarted containers have run for " + settleTime.String()
		if ready < o.tree.wanted && unready != nil {
			// One of the two streams is behind, and it may be the workload's.
			o.Verdict, o.cause, o.tree.culprit = status.Is(status.Progressing, unready.Verdict.Reason, "pod %s is not ready", unready.Name), unready.Verdict.Message, unready
			h.readySince = time.Time{}
			return
		}
		unseen := ready < o.tree.wanted || o.tree.hidden != "" && s.memo.workload.Wanted > 0
		if unseen && (o.tree.unprobed || len(h.started) > 0) && !g.spec.Once {
			until = h.readySince.Add(settleTime)
			hold.Message = "it is ready, and must stay so for " + settleTime.String() + ", since its pods cannot be seen"
		}
	}
	if until.After(g.now) {
		o.Verdict, o.wake = hold.WithHint("Raise timeout, or set stable_for."), until
	}
}

// sightPods records the pods' starts and restarts, and reports whether one has restarted.
func (g *gate) sightPods(h *history, pods []*status.Pod) (restarted bool) {
	if len(pods) == 0 {
		return false
	}
	restarts, started := make(map[types.UID]int32, len(pods)), map[types.UID]sighting{}
	for _, pod := range pods {
		before, known := h.restarts[pod.UID]
		restarted = restarted || known && pod.Restarts > before
		restarts[pod.UID] = pod.Restarts
		if seen, ok := h.started[pod.UID]; ok && seen.start.Equal(pod.Unproven) {
			started[pod.UID] = seen
		} else if !pod.Unproven.IsZero() {
			// Its age is taken once, by the API server's clock. The start is rounded down to the
			// second, and on a node whose clock is ahead it has run at least since it was seen.
			age := max(0, g.client.Now().Sub(pod.Unproven)-time.Second)
			started[pod.UID] = sighting{start: pod.Unproven, seen: g.now.Add(-min(age, settleTime))}
		}
	}
	h.restarts, h.started = restarts, started
	return restarted
}

// provenAt is when a running pod's containers will have run for long enough.
func (h *history) provenAt(pod *status.Pod) time.Time {
	if seen, ok := h.started[pod.UID]; ok {
		return seen.seen.Add(settleTime)
	}
	return time.Time{}
}
