package report

import (
	"fmt"
	"slices"
	"strings"

	"terraform-provider-k8s/internal/readiness/display"
)

const (
	maxEvents             = 8
	maxEventsPerDiagnosis = 4
	// logBudget is the lines of all logs together, though the first log is always shown whole.
	logBudget = 40
)

// evidenceSections returns the logs, the events, and what could not be read.
func evidenceSections(diagnoses []Diagnosis) []string {
	var gaps []string
	for _, c := range diagnoses {
		for _, gap := range c.Gaps {
			gaps = display.With(gaps, display.Line(gap))
		}
	}
	return append(logSections(diagnoses), eventSection(diagnoses), strings.Join(gaps, "\n"))
}

func logSections(diagnoses []Diagnosis) []string {
	var sections []string
	var shown [][]string
	budget := logBudget
	for _, c := range diagnoses {
		lines := c.Log.Lines
		isRepeat := slices.ContainsFunc(shown, func(other []string) bool { return slices.Equal(other, lines) })
		fits := len(shown) == 0 || len(lines) <= budget
		if len(lines) == 0 || isRepeat || !fits {
			continue
		}
		title := display.Line(fmt.Sprintf("Log of %s, container %s:", c.Log.Pod, c.Log.Container))
		sections = append(sections, section(title, lines))
		shown = append(shown, lines)
		budget -= len(lines)
	}
	return sections
}

func eventSection(diagnoses []Diagnosis) string {
	title := "Warning events:"
	var lines []string
	for _, c := range diagnoses {
		for _, event := range c.Events[:min(len(c.Events), maxEventsPerDiagnosis)] {
			reason := event.Reason
			if event.Count > 1 {
				reason += fmt.Sprintf(" (%d times)", event.Count)
			}
			if !event.Warning {
				title = "Events:"
			}
			object := display.Line(event.Object.Kind + " " + event.Object.Name)
			lines = display.With(lines, object+"  "+reason+"  "+event.Message)
		}
	}
	if len(lines) == 0 {
		return ""
	}
	return section(title, lines[:min(len(lines), maxEvents)])
}
