package readiness

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"terraform-provider-k8s/internal/readiness/display"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/manifest"
	"terraform-provider-k8s/internal/readiness/status"
)

// These bound what a report puts in state.
const (
	MaxObjects     = 200
	MaxDifferences = 1000
	maxWarnings    = 10
)

// Report is how a wait ended. Only Detail holds logs, and nothing holds a Secret's values.
type Report struct {
	Ending Ending
	Ready  bool
	// Status is the worst state among the objects.
	Status status.State
	// Objects holds at most MaxObjects, the worst first. Counts is over all of them.
	Objects []Result
	Counts  map[status.State]int
	// Summary is the final table.
	Summary string
	// Diff is all the differences as text. Differences holds at most MaxDifferences.
	Diff        string
	Differences []manifest.Difference
	Outputs     map[string]string
	Warnings    []string
	Duration    time.Duration
	// Blind is set if the cluster, or some of what was asked for, could not be read.
	Blind bool

	// Headline names the object and the cause, and Detail is the evidence. Both are empty if Ready.
	Headline, Detail string
}

// Result is the final verdict on one object.
type Result struct {
	Key             string
	State           status.State
	Reason, Message string
	// ReadyAfter is how far into the wait it last became ready, if it is.
	ReadyAfter time.Duration
}

// worstFirst is the one order in which subjects are shown.
func worstFirst(a, b *subject) int {
	return cmp.Or(cmp.Compare(a.seen.State, b.seen.State), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Group, b.Group),
		cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name), cmp.Compare(a.role, b.role), cmp.Compare(a.index, b.index))
}

// shownSubjects lists the subjects to show, each object once, by its worst verdict.
func (g *gate) shownSubjects() []*subject {
	seen := make(map[kube.Ref]bool, len(g.subjects))
	return slices.DeleteFunc(slices.SortedFunc(maps.Values(g.subjects), worstFirst), func(s *subject) bool {
		hidden := !s.shown() || seen[s.Ref]
		seen[s.Ref] = true
		return hidden
	})
}

func (g *gate) report(end verdict) *Report {
	g.progress.flush(g, true)
	r := &Report{
		Ending: end.ending, Ready: end.ending == Passed, Status: status.Ready, Duration: g.now.Sub(g.began),
		Counts: map[status.State]int{}, Outputs: map[string]string{},
	}
	for _, s := range g.subjects {
		g.wordBlindness(s, end)
		r.Blind = r.Blind || s.seen.blind || s.seen.unread
		r.Differences = append(r.Differences, s.seen.differences...)
		maps.Copy(r.Outputs, s.seen.outputs)
	}
	shown := g.shownSubjects()
	for _, s := range shown {
		r.Status = min(r.Status, s.seen.State)
		r.Counts[s.seen.State]++
		if len(r.Objects) < MaxObjects {
			r.Objects = append(r.Objects, Result{
				Key: display.Line(s.Key()), State: s.seen.State, Reason: display.Line(s.seen.Reason),
				Message: display.Line(s.seen.text()), ReadyAfter: s.readyAfter,
			})
		}
		if s.seen.Warning != "" && len(r.Warnings) < maxWarnings {
			r.Warnings = append(r.Warnings, display.Line(fmt.Sprintf("%s: %s", s, s.seen.Warning)))
		}
	}
	// Everything may have looked ready when the wait ended, with the read to confirm it unanswered.
	if !r.Ready && r.Status == status.Ready {
		r.Status = status.Unknown
	}
	slices.SortStableFunc(r.Differences, func(a, b manifest.Difference) int { return cmp.Compare(a.Object, b.Object) })
	r.Diff = display.Clean(manifest.Format(r.Differences))
	r.Differences = r.Differences[:min(len(r.Differences), MaxDifferences)]
	r.Summary = table(shown)
	return r
}

// wordBlindness says of a subject that could not be read why not, and what was last seen of it.
func (g *gate) wordBlindness(s *subject, end verdict) {
	o := &s.seen
	if o.unread {
		o.Message = "it has not been read yet"
		if end.ending != Failed {
			o.Reason, o.Message = "Unreachable", g.client.Silence()
		}
	}
	if last := s.lastSeen; (o.blind || o.unread) && !last.unread && s.role != roleCount {
		o.cause = "it was last seen " + last.State.String()
		if text := last.text(); text != "" {
			o.cause += ": " + text
		}
	}
}
