// Package report owns how a wait is told: as a table, an error and progress lines. It is pure, and
// all text from the cluster is cleaned on its way out.
package report

import (
	"cmp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"terraform-provider-k8s/internal/readiness/checks"
	"terraform-provider-k8s/internal/readiness/hold"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/status"
)

// Ending is why a wait ended.
type Ending uint8

// The endings.
const (
	Undecided Ending = iota
	// Passed means that everything was ready at one moment.
	Passed
	// Failed means that something is broken for good, or was for the whole error window.
	Failed
	TimedOut
	Cancelled
	// Looked means that one look found something not ready.
	Looked
)

// Result is how a wait ended, as data.
type Result struct {
	Ending            Ending
	Duration, Timeout time.Duration
	// Checks holds every check, in the order of WorstFirst.
	Checks []*Check
	// Culprits are the few checks that the error is about.
	Culprits []Culprit
	// Silence says why a read is outstanding. Unconfirmed is set if the last read of the first culprit is.
	Silence     string
	Unconfirmed bool
	// Revision and Record identify the Helm release that was deployed, if any.
	Revision int
	Record   types.UID
	// CompletedJobs is for the Spec of the gate's next wait.
	CompletedJobs []checks.CompletedJob
	// Refusals are steps that failed outside the wait, and Notes are sentences to end the error with.
	Refusals []Refusal
	Notes    []string
}

// Check is the latest word on one check.
type Check struct {
	ID checks.ID
	hold.Decision
	// LastSeen is its state and text when it was last in view.
	LastSeen string
	// ReadyAfter is how far into the wait it last became ready, if it is.
	ReadyAfter time.Duration
	// MovedAfter is how far into the wait its verdict last changed, or zero.
	MovedAfter time.Duration
	// Dropped is set once it has left the gate.
	Dropped bool

	announced string
}

// Shown reports whether it has a row.
func (c *Check) Shown() bool { return c.ID.Role < checks.Count || c.State != status.Ready }

// WorstFirst is the one order in which checks are shown.
func WorstFirst(x, y *Check) int {
	a, b := &x.ID, &y.ID
	return cmp.Or(cmp.Compare(x.State, y.State), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Group, b.Group),
		cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Role, b.Role), cmp.Compare(a.Index, b.Index))
}

// Shown lists the checks that have a row: each object once, by its worst verdict.
func (r *Result) Shown() []*Check {
	seen := make(map[kube.Ref]bool, len(r.Checks))
	return slices.DeleteFunc(slices.Clone(r.Checks), func(c *Check) bool {
		hidden := !c.Shown() || seen[c.ID.Ref]
		seen[c.ID.Ref] = true
		return hidden
	})
}

// ReadFailed reports whether the cluster, or some of what was asked for, could not be read.
func (r *Result) ReadFailed() bool {
	return slices.ContainsFunc(r.Checks, func(c *Check) bool { return c.Read != status.Answered }) ||
		len(r.Refusals) > 0 && r.Refusals[0].Err.Fault != kube.BadRequest && r.Refusals[0].Err.Fault != kube.Forbidden
}

// Culprit is a check with what kubectl logs and describe would show of it.
type Culprit struct {
	*Check
	// Goal is zero unless it is an object of a kind that is known.
	Goal   *status.Goal
	Log    Log
	Events []Event
	// Gaps say what could not be read, and Near holds names that a missing object's may be a slip for.
	Gaps, Near []string
}

// Log is the end of a container's log.
type Log struct {
	Pod, Container string
	Lines          []string
}

// Event is one line of an object's history.
type Event struct {
	Object          kube.Ref
	Reason, Message string
	Count           int32
	Warning         bool
	Last            time.Time
}
