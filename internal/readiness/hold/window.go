package hold

import (
	"cmp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"terraform-provider-k8s/internal/readiness/status"
)

// longWindow stretches the window while something else that the failing object may need, such as
// its database, is still coming up, and for an operator's pods, which may crash while a cluster forms.
const longWindow = 4

// blink is how long a failure must be over for its window to close. Operators say that they are
// working for a moment at each retry.
const blink = 3 * time.Second

// window times a failure that might heal.
type window struct {
	since time.Time
	// failing is what it was at the last step, and lastFailing is the last moment at which it was.
	failing     bool
	lastFailing time.Time
	// inherited is set if that failure was one of the workloads that it owns.
	inherited bool
	// pod is the pod that is held to account for it.
	pod types.UID
	// crash is the latest repeated crash, by the node's clock, and crashSeen when we learnt of it.
	crash, crashSeen time.Time
	// deniedSince times a refusal of access, which is a fault of ours and not of the object.
	deniedSince time.Time
}

// timeWindow decides whether a failure counts yet.
func timeWindow(h *History, d *Decision, policy Policy, peers Peers, now time.Time) {
	w := &h.window
	fatalAt := func(since, end time.Time) {
		if d.FailingFor, d.Fatal = now.Sub(since), !now.Before(end); !d.Fatal {
			d.Wake = Earliest(d.Wake, end)
		}
	}
	if w.failing {
		w.lastFailing = now
	}
	if w.failing = d.State == status.Failing; d.Read == status.Unauthorized {
		w.deniedSince = cmp.Or(w.deniedSince, now)
		fatalAt(w.deniedSince, w.deniedSince.Add(policy.ErrorWindow))
		return
	}
	if w.deniedSince = (time.Time{}); d.Read != status.Answered {
		return
	}
	moveWindow(h, d, policy, now)
	if d.Fatal = d.State < status.Failing; !w.failing {
		return
	}

	length := policy.ErrorWindow
	if peers.Busy || d.Inherited || d.Class == status.Retrying {
		length *= longWindow
	}
	end := slices.MaxFunc([]time.Time{w.since, peers.LastArrival}, time.Time.Compare).Add(length)
	// What it needs may have come up during its back-off, so it gets its next try.
	if d.AwaitsRestart = d.Pods.Crashing && !now.Before(end) && w.crashSeen.Before(end); !d.AwaitsRestart {
		fatalAt(w.since, end)
	}
}

// moveWindow opens and closes the window. Anything but a workload closes it soon after it stops
// failing. A crash loop is not failing for part of each turn, so a workload's stays open until it
// has settled, or its pod has, or it has had no pod to account for and no failure for a whole window.
func moveWindow(h *History, d *Decision, policy Policy, now time.Time) {
	w := &h.window
	if d.Pods.LastCrash.After(w.crash) {
		w.crash, w.crashSeen = d.Pods.LastCrash, now
	}
	i := slices.IndexFunc(d.Pods.All, func(pod *status.Pod) bool { return pod.UID == w.pod && !pod.Replaceable && !pod.Finished })
	var closes time.Time
	switch {
	case w.since.IsZero():
	case i >= 0 && d.Pods.All[i].Result.State == status.Ready && d.State != status.Ready:
		closes = cmp.Or(h.pods[w.pod].proven, now)
	case w.failing:
	case !h.isWorkload() && !w.inherited && d.Class != status.Held:
		closes = w.lastFailing.Add(blink)
	case d.State == status.Ready:
		closes = now
	case i < 0:
		closes = w.lastFailing.Add(policy.ErrorWindow)
	}
	if closes.After(now) {
		d.Wake = Earliest(d.Wake, closes)
	} else if !closes.IsZero() {
		w.since = time.Time{}
	}
	if w.failing {
		w.inherited = d.Inherited
	}
	if w.failing && w.since.IsZero() {
		w.since, w.pod, i = now, "", -1
	}
	if w.failing && i < 0 && d.Pods.Culprit != nil {
		w.pod = d.Pods.Culprit.UID
	}
}
