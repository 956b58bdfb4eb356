// Package status owns the rules that say whether an object is ready. A rule is a pure function of
// what a View shows it: it reads no clock and does no I/O.
package status

import "fmt"

// State is how far an object is from ready. A lower State is worse, and the zero State is the
// worst, so that a verdict nobody filled in can never pass.
type State uint8

// The states, from worst to best. NameFilter Ready passes.
const (
	Invalid     State = iota // the request can never match
	Failed                   // final
	Failing                  // broken, but might heal
	Unknown                  // we could not look, or could not read its status
	Missing                  // the object or its kind does not exist yet
	Terminating              // being deleted
	Suspended                // paused on purpose, with work left
	Outdated                 // not yet the object in the manifest
	Progressing              // on its way
	Ready
)

// String returns the name that users see.
func (s State) String() string {
	return [...]string{
		"invalid", "failed", "failing", "unknown", "missing",
		"terminating", "suspended", "outdated", "progressing", "ready",
	}[s]
}

// Class marks the verdicts that behaviour turns on. A Reason is only for people and their scripts.
type Class uint8

// The classes. Most verdicts have none.
const (
	StaleStatus    Class = iota + 1 // its controller has not seen its latest spec
	Unrecognized                    // its status says nothing that a rule can read
	Silent                          // it has no status
	BareCount                       // its status counts replicas, and none as ready
	MissedDeadline                  // a Deployment's, which its pods explain
	Retrying                        // it has failed, and its controller says that it will try again
	Unanswered                      // an HTTP check has reached no application
	NoSuchObject
	Unconditional
	StillThere  // it should be gone
	Overwritten // another writer has changed what the gate applied
	Held        // it is ready, but not yet for long enough
)

// Result is what a rule says of one object.
type Result struct {
	State State
	// Reason is one CamelCase word, for programs.
	Reason string
	// Message is a clause for people. It reads well after "Deployment shop/web is failing: ".
	Message string
	// Warning is worth telling the user even though the object is ready.
	Warning string
	// Hint is a sentence on what to do, shown if the wait ends on this verdict.
	Hint string
	// Quote is the start of an application's answer. It is for the error alone, and is never stored.
	Quote      string
	Rule       string
	LongWindow bool
	Class      Class
}

// Is builds a verdict with a formatted message.
func Is(state State, reason, format string, args ...any) Result {
	return Result{State: state, Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// WithHint returns the verdict with advice attached.
func (v Result) WithHint(hint string) Result {
	v.Hint = hint
	return v
}

// As returns the verdict with a class.
func (v Result) As(class Class) Result {
	v.Class = class
	return v
}

// Worse returns the worse of two verdicts, and the first if they are level.
func Worse(a, b Result) Result {
	if b.State < a.State {
		return b
	}
	return a
}
