package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"terraform-provider-k8s/internal/readiness/checks"
	"terraform-provider-k8s/internal/readiness/display"
	"terraform-provider-k8s/internal/readiness/manifest"
	"terraform-provider-k8s/internal/readiness/status"
)

// These bound what a report puts in state.
const (
	MaxObjects     = 200
	MaxDifferences = 1000
	maxWarnings    = 10
)

// Report is a Result in words. NameFilter Detail holds logs, and nothing holds a Secret's values.
type Report struct {
	*Result
	Ready bool
	// Status is the worst state among the objects.
	Status status.State
	// Objects holds at most MaxObjects, the worst first. Counts is over all of them.
	Objects []Object
	Counts  map[status.State]int
	// Summary is the final table.
	Summary string
	// Diff is all the differences as text. Differences holds at most MaxDifferences.
	Diff        string
	Differences []manifest.Difference
	Outputs     map[string]string
	Warnings    []string
	// Headline names the object and the cause, and Detail is the evidence. Both are empty if Ready.
	Headline, Detail string
}

// Object is the final verdict on one object.
type Object struct {
	Key             string
	State           status.State
	Reason, Message string
	ReadyAfter      time.Duration
}

// Of words a result.
func Of(result *Result) *Report {
	r := &Report{Result: result, Ready: result.Ending == Passed, Status: status.Ready, Counts: map[status.State]int{}, Outputs: map[string]string{}}
	for _, c := range r.Checks {
		r.wordUnread(c)
		r.Differences = append(r.Differences, c.Differences...)
		maps.Copy(r.Outputs, c.Outputs)
	}
	shown := r.Shown()
	for _, c := range shown {
		r.Status = min(r.Status, c.State)
		if r.Counts[c.State]++; len(r.Objects) < MaxObjects {
			r.Objects = append(r.Objects, Object{display.Line(c.ID.Key()), c.State, display.Line(c.Reason), display.Line(c.Text()), c.ReadyAfter})
		}
		if c.Warning != "" && len(r.Warnings) < maxWarnings {
			r.Warnings = append(r.Warnings, display.Line(fmt.Sprintf("%s: %s", c.ID, c.Warning)))
		}
	}
	// Everything may have looked ready when the wait ended, with the read to confirm it unanswered.
	if !r.Ready && r.Status == status.Ready {
		r.Status = status.Unknown
	}
	slices.SortStableFunc(r.Differences, func(a, b manifest.Difference) int { return cmp.Compare(a.Object, b.Object) })
	r.Diff, r.Summary = display.Clean(manifest.Format(r.Differences)), table(shown)
	r.Differences = r.Differences[:min(len(r.Differences), MaxDifferences)]
	if len(r.Refusals) > 0 {
		r.explainRefusals()
	} else if !r.Ready {
		r.explain()
	}
	return r
}

// wordUnread says of a check that could not be read why not, and what was last seen of it.
func (r *Report) wordUnread(c *Check) {
	if c.Read == status.Pending {
		if c.Message = "it has not been read yet"; c.ID.Kind == status.HTTPKind {
			c.Reason, c.Message = "NoAnswer", "it has not answered yet"
		} else if r.Ending != Failed {
			c.Reason, c.Message = "Unreachable", r.Silence
		}
	}
	if c.Read != status.Answered && c.LastSeen != "" && c.ID.Role != checks.Count {
		c.Cause = "it was last seen " + c.LastSeen
	}
}

// Outcome is how it ended, in a word or three.
func (r *Report) Outcome() string {
	if r.Ready {
		return "Passed"
	}
	return "Did not pass"
}

// WithoutReady returns the report with only unready objects in Objects and Summary, for a short plan.
func (r *Report) WithoutReady() *Report {
	short := *r
	short.Objects = slices.DeleteFunc(slices.Clone(r.Objects), func(o Object) bool { return o.State == status.Ready })
	if ready := r.Counts[status.Ready]; ready > 0 && len(r.Refusals) == 0 {
		short.Summary = display.Count(ready, "object") + " ready."
		if unready := r.unready(); len(unready) > 0 {
			short.Summary = table(unready) + "\nand " + short.Summary
		}
	}
	return &short
}

func (r *Report) unready() []*Check {
	return slices.DeleteFunc(r.Shown(), func(c *Check) bool { return c.State == status.Ready })
}
