package hold

import (
	"time"

	"k8s.io/apimachinery/pkg/types"

	"terraform-provider-k8s/internal/readiness/status"
)

// settleTime is how long a container must run before its being Ready is believed, if it has no
// probe or has restarted. It is also how long an operator has to answer a new spec.
const settleTime = 10 * time.Second

// sighting is a pod, or a write of a spec, as it was last seen.
type sighting struct {
	restarts int32
	// start is its latest unproven start, and proven is when that will have run for long enough.
	start, proven time.Time
}

func (s *sighting) see(start time.Time, now Now) {
	if start.IsZero() {
		s.start, s.proven = time.Time{}, time.Time{}
	} else if !s.start.Equal(start) {
		// Its age is taken once, by the API server's clock. The start is rounded down to the
		// second, and on a node whose clock is ahead it has run at least since it was seen.
		age := max(0, now.Server.Sub(start)-time.Second)
		s.start, s.proven = start, now.Local.Add(max(0, settleTime-age))
	}
}

// settle holds back a ready verdict that is too young to be believed.
func settle(h *History, d *Decision, policy Policy, now Now) {
	restarted := sightPods(h, d.Pods.All, now)
	if h.change.see(d.Changed, now); h.change.proven.After(now.Local) && (d.State == status.Ready || d.State == status.Failed) {
		d.Result = status.Is(status.Progressing, "AwaitingOperator", "its spec has just changed, and its operator is given %s to answer", settleTime).
			WithHint("Raise timeout, or state its rule with conditions or ready_when.").As(status.Held)
		d.Wake = h.change.proven
		return
	}
	if d.State != status.Ready {
		h.readySince = time.Time{}
		return
	}
	if h.readySince.IsZero() || restarted {
		h.readySince = now.Local
	}

	var until time.Time
	message := "it is ready, and is held until its new or restarted containers have run for " + settleTime.String()
	switch {
	case policy.StableFor != nil:
		until, message = h.readySince.Add(*policy.StableFor), "it is ready, and must stay so for "+policy.StableFor.String()
	case d.Pods.Settles:
		unproven := d.Pods.Unprobed
		for _, pod := range d.Pods.All {
			unproven = unproven || !pod.Unproven.IsZero()
			if at := h.pods[pod.UID].proven; !pod.Finished && !pod.Replaceable && pod.Result.State == status.Ready && at.After(until) {
				until = at
			}
		}
		if d.Pods.Unseen && unproven && policy.Watched {
			until, message = h.readySince.Add(settleTime), "it is ready, and must stay so for "+settleTime.String()+", since its pods cannot be seen"
		}
	}
	if until.After(now.Local) {
		d.Result, d.Wake = status.Is(status.Progressing, "Settling", "%s", message).WithHint("Raise timeout, or set stable_for.").As(status.Held), until
	}
}

// sightPods records the pods' starts and restarts, and reports whether one has restarted.
func sightPods(h *History, pods []*status.Pod, now Now) (restarted bool) {
	if len(pods) == 0 {
		return false
	}
	sightings := make(map[types.UID]sighting, len(pods))
	for _, pod := range pods {
		s, known := h.pods[pod.UID]
		restarted = restarted || known && pod.Restarts > s.restarts
		s.restarts = pod.Restarts
		s.see(pod.Unproven, now)
		sightings[pod.UID] = s
	}
	h.pods = sightings
	return restarted
}
