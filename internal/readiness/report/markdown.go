package report

import (
	"fmt"
	"regexp"
	"strings"

	"terraform-provider-k8s/internal/readiness/display"
)

var backticks = regexp.MustCompile("`+")

// Markdown returns a report for a job summary or a pull request. All that is not our own words is
// set as code, in which no renderer finds HTML, a link or a mention.
func Markdown(r *Report, title string) string {
	parts := []string{fmt.Sprintf("### %s: %s (%s)", r.Outcome(), codeSpan(title), elapsed(r.Duration))}
	add := func(label, text string) {
		if text != "" {
			parts = append(parts, label, codeBlock(text))
		}
	}
	if !r.Ready {
		parts = append(parts, codeSpan(r.Headline))
	}
	add("", r.Summary)
	if r.Diff != "" {
		add("Differences from the manifest:", strings.Join(display.Capped(strings.Split(r.Diff, "\n"), maxDiffLines), "\n"))
	}
	add("", paragraphs(evidenceSections(r.Diagnoses)...))
	add("Warnings:", strings.Join(r.Warnings, "\n"))
	return paragraphs(parts...) + "\n\n"
}

// fence returns at least some backticks, and more than the text has in a row.
func fence(text string, least int) string {
	for _, run := range backticks.FindAllString(text, -1) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}

func codeSpan(text string) string {
	text = display.Line(text)
	if strings.Contains(text, "`") {
		text = " " + text + " "
	}
	return fence(text, 1) + text + fence(text, 1)
}

func codeBlock(text string) string {
	return fence(text, 3) + "text\n" + text + "\n" + fence(text, 3)
}
