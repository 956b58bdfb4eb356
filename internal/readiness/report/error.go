package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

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
func (r *Report) explain() {
	if len(r.Culprits) == 0 {
		r.Headline, r.Detail = "The wait ended before readiness could be confirmed", display.Indent(r.Summary)
		return
	}
	sections, advice := []string{r.Summary}, display.With(nil, r.closing(r.Culprits[0]))
	if r.Diff != "" {
		sections = append(sections, section("Differences from the manifest:", display.Capped(strings.Split(r.Diff, "\n"), maxDiffLines)))
	}
	for _, c := range r.Culprits {
		if r.Ending != Cancelled {
			advice = display.With(advice, display.Line(cmp.Or(display.Suggest(c.Near), c.Hint)))
		}
	}
	sections = append(sections, evidenceSections(r.Culprits)...)
	for _, c := range r.Culprits {
		if body := strings.TrimSpace(display.Clean(c.Quote)); body != "" {
			sections = append(sections, section(display.Line("The answer of "+c.ID.Name+" begins:"), display.Capped(strings.Split(body, "\n"), maxEvents)))
		}
		if r.Ending == TimedOut {
			sections = display.With(sections, ruleAdvice(c))
		}
	}
	r.Headline = r.headline(r.Culprits[0])
	r.Detail = paragraphs(display.Indent(paragraphs(sections...)), strings.Join(advice, " "), strings.Join(r.Notes, " "))
}

func paragraphs(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n\n")
}

func (r *Report) headline(c Culprit) string {
	verb, why := "is "+c.State.String(), cmp.Or(c.Cause, c.Message)
	switch {
	case c.Read != status.Answered:
		verb, why = "could not be read", c.Message
	case c.State == status.Failed && c.ID.Kind == status.KindJob.Kind:
		verb, why = "has failed", c.Text()
	case c.State == status.Failed:
		verb = "has failed"
	case c.State == status.Invalid:
		verb = "can never match"
	case c.Class == status.StillThere:
		verb = "still exists"
	}
	return r.ended(strings.TrimRight(fmt.Sprintf("%s %s: %s: %s", c.ID, verb, why, causeInEvents(c.Pods.Culprit, c.Events)), ": "))
}

// ended opens a headline with how the wait ended, unless that is by what it tells of.
func (r *Report) ended(line string) string {
	switch r.Ending {
	case TimedOut:
		line = fmt.Sprintf("Timed out after %s: %s", r.Timeout, line)
	case Cancelled:
		line = fmt.Sprintf("Interrupted after %s: %s", elapsed(r.Duration), line)
	default:
	}
	return display.Line(line)
}

func (r *Report) closing(c Culprit) string {
	switch {
	case r.Unconfirmed:
		return fmt.Sprintf("This is the last state seen. The cluster may be unreachable: %s a final read within 1s.", r.Silence)
	case r.Ending == Failed && c.Read == status.Unauthorized:
		return fmt.Sprintf("It was refused for %s. If access arrives later than that, raise error_window.", elapsed(c.FailingFor))
	case r.Ending == Failed && c.State == status.Failing:
		return fmt.Sprintf("It kept failing for %s. If it recovers by itself, raise error_window.", elapsed(c.FailingFor))
	case r.Ending != TimedOut || c.State != status.Progressing || c.Hint != "" || c.Pods.Culprit != nil && c.Pods.Culprit.Exit != "":
		return ""
	case c.MovedAfter > 0 && r.Duration-c.MovedAfter <= r.Timeout/4:
		return "It was still moving. If it only needs longer, raise timeout."
	}
	return fmt.Sprintf("Nothing about it changed in the last %s.", elapsed(r.Duration-c.MovedAfter))
}

func evidenceSections(culprits []Culprit) (sections []string) {
	var events, gaps []string
	var logs [][]string
	title, budget := "Warning events:", logBudget
	for _, c := range culprits {
		repeat := slices.ContainsFunc(logs, func(log []string) bool { return slices.Equal(log, c.Log.Lines) })
		if lines := c.Log.Lines; len(lines) > 0 && !repeat && (len(logs) == 0 || len(lines) <= budget) {
			sections = append(sections, section(display.Line(fmt.Sprintf("Log of %s, container %s:", c.Log.Pod, c.Log.Container)), lines))
			logs, budget = append(logs, lines), budget-len(lines)
		}
		for _, event := range c.Events[:min(len(c.Events), maxEvents/2)] {
			if event.Count > 1 {
				event.Reason += fmt.Sprintf(" (%d times)", event.Count)
			}
			if !event.Warning {
				title = "Events:"
			}
			events = display.With(events, display.Line(event.Object.Kind+" "+event.Object.Name)+"  "+event.Reason+"  "+event.Message)
		}
		for _, gap := range c.Gaps {
			gaps = display.With(gaps, display.Line(gap))
		}
	}
	if len(events) > 0 {
		sections = append(sections, section(title, events[:min(len(events), maxEvents)]))
	}
	return append(sections, strings.Join(gaps, "\n"))
}

func section(title string, lines []string) string {
	return title + "\n" + display.Indent(strings.Join(lines, "\n"))
}

// causeInEvents finds a failing probe or mount, which shows in no status. The newest event is first.
func causeInEvents(pod *status.Pod, events []Event) string {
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
	if pod.Result.State == status.Progressing &&
		slices.Contains([]string{"Unhealthy", "FailedMount", "FailedAttachVolume", "FailedCreatePodSandBox"}, events[0].Reason) {
		return events[0].Message
	}
	return ""
}
