// Package hold owns what time does to a verdict: a young Ready is held back, and a failure counts
// only once it has lasted. It is pure: the caller says what time it is, and is told when to ask again.
package hold

import (
	"time"

	"k8s.io/apimachinery/pkg/types"

	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/status"
)

// Policy is what the user has asked of time.
type Policy struct {
	ErrorWindow time.Duration
	// StableFor is nil to hold only containers that have proved nothing.
	StableFor *time.Duration
	// Watched is false for one look, which cannot see anything stay ready.
	Watched bool
	// Peer is set for an object, which others may be waiting for.
	Peer bool
}

// Peers is the rest of the gate, which a failing object may be waiting for.
type Peers struct {
	// Busy is set while another workload or custom resource is on its way.
	Busy bool
	// LastArrival is when one last became ready.
	LastArrival time.Time
}

// Now is the time by our clock and by the API server's.
type Now struct{ Local, Server time.Time }

// History is what a verdict depends on besides the present. Its zero value is a fresh start.
type History struct {
	object *status.Object
	// readySince is when its unbroken run of readiness began.
	readySince time.Time
	pods       map[types.UID]sighting
	// change is the write of its spec that its operator has yet to answer.
	change sighting
	window window
	// awaited is set once it has been seen on its way, and arrived once it has then become ready.
	awaited, arrived bool
}

// Decision is a node as it stands once time has had its say.
type Decision struct {
	status.ResourceStatus
	// Fatal is set when its failure counts, and FailingFor is how long that has lasted.
	Fatal      bool
	FailingFor time.Duration
	// AwaitsRestart is set when its error window is over, and its next crash will end the wait.
	AwaitsRestart bool
	// Busy and Arrived are for the Peers of the others.
	Busy, Arrived bool
	// Wake is when time alone will change it, or zero.
	Wake time.Time
}

// Step takes in the latest verdict on a check.
func Step(h History, n status.ResourceStatus, policy Policy, peers Peers, now Now) (History, Decision) {
	d := Decision{ResourceStatus: n}
	// The history starts afresh for an object that has been replaced or given a new spec.
	if n.Object != nil && n.Read < status.Unauthorized {
		if h.object != nil && !status.SameSpec(h.object, n.Object) {
			h = History{arrived: h.arrived}
		}
		h.object = n.Object
	}
	settle(&h, &d, policy, now)
	timeWindow(&h, &d, policy, peers, now.Local)

	// One that is itself in trouble is not busy, or two crash loops would excuse each other.
	if policy.Peer && d.Read == status.Answered && (h.isWorkload() || !kube.BuiltIn(n.Ref.Group)) {
		d.Busy = d.State == status.Progressing && h.window.since.IsZero()
		d.Arrived = d.State == status.Ready && h.awaited && !h.arrived
		h.awaited, h.arrived = h.awaited || d.State != status.Ready, h.arrived || d.Arrived
	}
	return h, d
}

// Interrupt says that versions of its objects were not seen, so a run of readiness may have had a break.
func (h *History) Interrupt() { h.readySince = time.Time{} }

func (h *History) isWorkload() bool { return h.object != nil && h.object.Workload != nil }

// Earliest returns the first of two times, of which a zero one means never.
func Earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}
