package readiness

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"terraform-provider-k8s/internal/readiness/diagnose"
	"terraform-provider-k8s/internal/readiness/display"
	"terraform-provider-k8s/internal/readiness/status"
)

const (
	maxEvents    = 8
	maxDiffLines = 20
	// logBudget is shared by all the logs, but the first is always shown whole.
	logBudget = 40
)

// explain writes the error of a wait that did not pass. Terraform re-wraps any line that does not
// start with a space, so all but the closing advice is indented.
func (g *gate) explain(ctx context.Context, end verdict, r *Report) {
	unready := slices.DeleteFunc(g.shownSubjects(), func(s *subject) bool { return s.seen.State == status.Ready || s == end.culprit })
	// What holds the gate comes before what min_ready has excused.
	slices.SortStableFunc(unready, func(a, b *subject) int { return one(b.holdsGate()) - one(a.holdsGate()) })
	if end.culprit != nil {
		unready = slices.Insert(unready, 0, end.culprit)
	}
	if len(unready) == 0 {
		r.Headline, r.Detail = "The wait ended before readiness could be confirmed", display.Indent(r.Summary)
		return
	}
	explained := unready[:min(len(unready), maxExplained)]
	gathered := make([]evidence, len(explained))
	if end.ending != Cancelled && !g.spec.Once {
		gathered = g.gather(ctx, explained)
	}
	r.Headline = g.headline(end, explained[0], gathered[0])

	sections := []string{r.Summary}
	if lines := strings.Split(strings.TrimRight(r.Diff, "\n"), "\n"); r.Diff != "" {
		if len(lines) > maxDiffLines {
			lines = append(lines[:maxDiffLines], fmt.Sprintf("and %d more lines", len(lines)-maxDiffLines))
		}
		sections = append(sections, section("Differences from the manifest:", lines))
	}
	sections = append(sections, evidenceSections(gathered)...)
	advice := []string{g.closing(end, explained[0])}
	if s := explained[0]; end.ending == TimedOut && s.role != roleProbe && g.rereading(s) {
		advice[0] = fmt.Sprintf("This is the last state seen. The cluster may be unreachable: %s a final read within %s.", g.client.Silence(), lastLook)
	}
	for i, s := range explained {
		if hint := display.Line(cmp.Or(gathered[i].hint, s.seen.Hint)); hint != "" && end.ending != Cancelled {
			advice = with(advice, hint)
		}
	}
	r.Detail = strings.TrimRight(display.Indent(strings.Join(sections, "\n\n"))+"\n\n"+strings.TrimSpace(strings.Join(advice, " ")), "\n")
}

func (s *subject) holdsGate() bool {
	return slices.ContainsFunc(s.groups, func(gr *group) bool { return !gr.satisfied() })
}

func (g *gate) headline(end verdict, s *subject, e evidence) string {
	o := s.seen
	verb, why := "is "+o.State.String(), o.text()
	switch {
	case o.blind || o.unread:
		verb, why = "could not be read", o.Message
	case o.State == status.Failed:
		verb = "has failed"
	case o.State == status.Invalid:
		verb = "can never match"
	case g.spec.Gone:
		verb = "still exists"
	}
	if o.cause != "" && !o.blind && !o.unread && (o.State != status.Failed || s.kind.GroupKind() != status.KindJob) {
		why = o.cause
	}
	if cause := causeInEvents(o.tree.culprit, e.events); cause != "" {
		why += ": " + cause
	}
	line := fmt.Sprintf("%s %s: %s", s, verb, why)
	switch end.ending {
	case TimedOut:
		line = fmt.Sprintf("Timed out after %s: %s", g.spec.Timeout, line)
	case Cancelled:
		line = fmt.Sprintf("Interrupted after %s: %s", elapsed(g.now.Sub(g.began)), line)
	default:
	}
	return display.Line(strings.TrimRight(line, ": "))
}

// causeInEvents finds a failing probe or mount, which shows in no status. The newest event is first.
func causeInEvents(pod *status.Pod, events []diagnose.Event) string {
	if pod == nil || len(events) == 0 {
		return ""
	}
	if pod.Blamed.Stopped {
		for _, event := range events {
			if event.Reason == "Unhealthy" && !strings.HasPrefix(event.Message, "Readiness") {
				return event.Message
			}
		}
	}
	if pod.Verdict.State == status.Progressing &&
		slices.Contains([]string{"Unhealthy", "FailedMount", "FailedAttachVolume", "FailedCreatePodSandBox"}, events[0].Reason) {
		return events[0].Message
	}
	return ""
}

func (g *gate) closing(end verdict, s *subject) string {
	w := s.history.window
	switch {
	case end.ending == Failed && s.seen.refused:
		return fmt.Sprintf("It was refused for %s. If access arrives later than that, raise error_window.", elapsed(g.now.Sub(w.refusedSince)))
	case end.ending == Failed && s.seen.State == status.Failing:
		return fmt.Sprintf("It kept failing for %s. If it recovers by itself, raise error_window.", elapsed(g.now.Sub(w.since)))
	case end.ending == TimedOut && s.seen.State == status.Progressing && s.seen.Hint == "" && s.history.attempt.pod == nil:
		return "If it only needs longer, raise timeout."
	}
	return ""
}

func evidenceSections(gathered []evidence) (sections []string) {
	var events, gaps []string
	var logs [][]string
	title, budget := "Warning events:", logBudget
	for _, e := range gathered {
		repeat := slices.ContainsFunc(logs, func(log []string) bool { return slices.Equal(log, e.log) })
		if len(e.log) > 0 && !repeat && (len(logs) == 0 || len(e.log) <= budget) {
			sections, logs = append(sections, section(display.Line(e.logTitle), e.log)), append(logs, e.log)
			budget -= len(e.log)
		}
		for _, event := range e.events[:min(len(e.events), maxEvents/2)] {
			if event.Count > 1 {
				event.Reason += fmt.Sprintf(" (%d times)", event.Count)
			}
			if !event.Warning {
				title = "Events:"
			}
			events = with(events, event.Object+"  "+event.Reason+"  "+event.Message)
		}
		for _, gap := range e.gaps {
			gaps = with(gaps, display.Line(gap))
		}
	}
	if len(events) > 0 {
		sections = append(sections, section(title, events[:min(len(events), maxEvents)]))
	}
	if len(gaps) > 0 {
		sections = append(sections, strings.Join(gaps, "\n"))
	}
	return sections
}

func section(title string, lines []string) string {
	return title + "\n" + display.Indent(strings.Join(lines, "\n"))
}
