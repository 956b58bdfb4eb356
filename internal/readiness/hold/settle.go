package hold

import (
	"time"

	"k8s.io/apimachinery/pkg/types"

	"terraform-provider-k8s/internal/readiness/status"
)

// settleTime is how long a container must run before its being Ready is believed, if it has no
// probe or has restarted.
const settleTime = 10 * time.Second

// sighting is a pod as it was last seen.
type sighting struct {
	restarts int32
	// start is its latest unproven start, and proven is when that will have run for long enough.
	start, proven time.Time
}

// settle holds back a ready verdict that is too young to be believed.
func settle(h *History, d *Decision, policy Policy, now Now) {
	restarted := sightPods(h, d.Pods.All, now)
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
			if at := h.pods[pod.UID].proven; !pod.Finished && !pod.Replaceable && pod.Verdict.State == status.Ready && at.After(until) {
				until = at
			}
		}
		if d.Pods.Unseen && unproven && policy.Watched {
			until, message = h.readySince.Add(settleTime), "it is ready, and must stay so for "+settleTime.String()+", since its pods cannot be seen"
		}
	}
	if until.After(now.Local) {
		d.Verdict, d.Wake = status.Is(status.Progressing, "Settling", "%s", message).WithHint("Raise timeout, or set stable_for.").As(status.Held), until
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
		if s.restarts = pod.Restarts; pod.Unproven.IsZero() {
			s.start, s.proven = time.Time{}, time.Time{}
		} else if !s.start.Equal(pod.Unproven) {
			// Its age is taken once, by the API server's clock. The start is rounded down to the
			// second, and on a node whose clock is ahead it has run at least since it was seen.
			age := max(0, now.Server.Sub(pod.Unproven)-time.Second)
			s.start, s.proven = pod.Unproven, now.Local.Add(max(0, settleTime-age))
		}
		sightings[pod.UID] = s
	}
	h.pods = sightings
	return restarted
}
