package crd

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"terraform-provider-k8s/internal/readiness"
	"terraform-provider-k8s/internal/readiness/display"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/status"
)

const (
	maxExplained    = 5
	maxFailureLines = 14
)

// failure is a step that did not go through for one CRD.
type failure struct {
	name string
	// doing completes "could not be".
	doing string
	// The first line of the cause's message says why, and any others are the evidence.
	cause *kube.Error
}

// refusal is an error that no retry will mend.
func refusal(why string, evidence []string, hint string) *kube.Error {
	return &kube.Error{Fault: kube.Rejected, Message: strings.Join(append([]string{why}, evidence...), "\n"), Hint: hint}
}

// fail words the failures of one step. consequence is a sentence on where that leaves the cluster.
func (r *run) fail(ctx context.Context, failures []failure, consequence string) *readiness.Report {
	// A refusal comes first: it will still be there when an outage is over.
	passing := map[kube.Fault]int{kube.Transient: 1}
	slices.SortStableFunc(failures, func(a, b failure) int { return passing[a.cause.Fault] - passing[b.cause.Fault] })
	first := failures[0]
	why, _, _ := strings.Cut(first.cause.Message, "\n")
	report := &readiness.Report{
		Ending: readiness.Failed, Status: status.Failed, Duration: time.Since(r.began),
		Headline: display.Line(fmt.Sprintf("%s could not be %s: %s", ref(first.name), first.doing, why)),
	}
	if first.cause.Fault != kube.Rejected {
		report.Status, report.Blind = status.Unknown, first.cause.Fault != kube.Forbidden
	}
	switch {
	case ctx.Err() != nil:
		report.Ending, report.Headline = readiness.Cancelled, "Interrupted: "+report.Headline
	case first.cause.Fault == kube.Transient:
		report.Ending, report.Headline = readiness.TimedOut, fmt.Sprintf("Timed out after %s: %s", r.Timeout, report.Headline)
	}

	var sections, advice []string
	for len(failures) > 0 && len(sections) < maxExplained {
		f, before := failures[0], len(failures)
		failures = slices.DeleteFunc(failures, func(other failure) bool { return other.wording() == f.wording() })
		sections = append(sections, f.section(before-len(failures)-1))
		if hint := display.Clean(f.cause.Hint); hint != "" && !slices.Contains(advice, hint) {
			advice = append(advice, hint)
		}
	}
	if len(failures) > 0 {
		sections = append(sections, "and "+display.Count(len(failures), "more CRD"))
	}
	report.Summary = strings.Join(sections, "\n")
	report.Detail = strings.TrimRight(display.Indent(report.Summary)+"\n\n"+strings.TrimSpace(consequence+" "+strings.Join(advice, " ")), "\n")
	return report
}

// wording is the same for CRDs that failed alike.
func (f failure) wording() string {
	return strings.ReplaceAll(f.cause.Message, f.name, "")
}

func (f failure) section(alike int) string {
	title := f.name
	if alike > 0 {
		title += fmt.Sprintf(" (and %d more like it)", alike)
	}
	lines := display.Capped(strings.Split(f.cause.Message, "\n"), maxFailureLines)
	for i, line := range lines {
		lines[i] = display.Shorten(display.Clean(line), 400)
	}
	return display.Line(title) + "\n" + display.Indent(strings.Join(lines, "\n"))
}
