package report

import (
	"fmt"
	"slices"
	"strings"

	"terraform-provider-k8s/internal/readiness/display"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/status"
)

const (
	maxRefusals     = 5
	maxRefusalLines = 14
)

// Refusal is a step that did not go through for one object.
type Refusal struct {
	Ref kube.Ref
	// Doing completes "could not be".
	Doing string
	// The first line of Err's message says why, and any others are the evidence.
	Err *kube.Error
}

func (r *Report) explainRefusals() {
	left := slices.Clone(r.Refusals)
	why, _, _ := strings.Cut(left[0].Err.Message, "\n")
	if r.Headline = r.ended(fmt.Sprintf("%s could not be %s: %s", left[0].Ref, left[0].Doing, why)); left[0].Err.Fault == kube.BadRequest {
		r.Status = status.Failed
	}
	// The wording is the same for objects that failed alike.
	wording := func(f Refusal) string { return strings.ReplaceAll(f.Err.Message, f.Ref.Name, "") }
	sections, advice := []string{}, slices.Clone(r.Notes)
	for len(left) > 0 && len(sections) < maxRefusals {
		f, before := left[0], len(left)
		title, lines := f.Ref.Name, display.Capped(strings.Split(f.Err.Message, "\n"), maxRefusalLines)
		if left = slices.DeleteFunc(left, func(other Refusal) bool { return wording(other) == wording(f) }); before-len(left) > 1 {
			title += fmt.Sprintf(" (and %d more like it)", before-len(left)-1)
		}
		for i, line := range lines {
			lines[i] = display.Shorten(display.Clean(line), 400)
		}
		sections, advice = append(sections, section(display.Line(title), lines)), display.With(advice, display.Clean(f.Err.Hint))
	}
	if len(left) > 0 {
		sections = append(sections, fmt.Sprintf("and %d more", len(left)))
	}
	r.Summary = strings.Join(sections, "\n")
	r.Detail = paragraphs(display.Indent(r.Summary), strings.TrimSpace(strings.Join(advice, " ")))
}
