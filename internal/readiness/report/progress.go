package report

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"terraform-provider-k8s/internal/readiness/checks"
	"terraform-provider-k8s/internal/readiness/display"
	"terraform-provider-k8s/internal/readiness/status"
)

const (
	// linesPerPeriod keeps a large gate readable. Further changes are counted in one line.
	linesPerPeriod = 15
	// failureLines more are kept for news of a failure.
	failureLines   = 5
	progressPeriod = 5 * time.Second
	// One step of a rollout arrives on several streams. Lines wait this long, so that it is told once.
	progressDelay = 100 * time.Millisecond
)

// Progress turns changes of verdict into lines. Its times count from the start of the wait.
type Progress struct {
	changed []*Check
	// tellAt is when changed must be told, if it holds any.
	tellAt time.Duration
	// periodEnd is when written starts again from 0.
	periodEnd       time.Duration
	written, folded int
}

// Note says that a check has been judged.
func (p *Progress) Note(c *Check, now time.Duration) {
	if len(p.changed) == 0 {
		p.tellAt = now + progressDelay
	}
	p.changed = append(p.changed, c)
}

// Due is when Flush will have something to write, or zero.
func (p *Progress) Due() time.Duration {
	if p.tellAt == 0 && p.folded > 0 {
		return p.periodEnd
	}
	return p.tellAt
}

// Flush returns a line for each check that now says something new, the worst first.
func (p *Progress) Flush(now time.Duration, shown checks.Tally, final bool) (lines []string) {
	if !final && now < p.tellAt {
		return nil
	}
	changed := slices.DeleteFunc(p.changed, func(c *Check) bool {
		if c.Dropped || c.Read == status.Pending || !c.Shown() && c.announced == "" {
			return true
		}
		before := c.announced
		if c.announced = c.String(); c.AwaitsRestart {
			c.announced += "; the error window is over, so the gate is waiting for its next restart"
		}
		return c.announced == before
	})
	p.changed, p.tellAt = nil, 0
	write := func(text string) {
		lines = append(lines, fmt.Sprintf("[%s] %s (%d of %d ready)", elapsed(now), display.Line(text), shown.Ready, shown.All))
	}
	tellFolded := func() {
		if p.folded > 0 {
			write(fmt.Sprintf("%d more changes", p.folded))
		}
		p.folded = 0
	}
	if now >= p.periodEnd {
		tellFolded()
		p.written, p.periodEnd = 0, now+progressPeriod
	}
	slices.SortFunc(changed, WorstFirst)
	for _, c := range changed {
		if p.written < linesPerPeriod || p.written < linesPerPeriod+failureLines && c.State <= status.Failing {
			p.written++
			write(c.ID.String() + " is " + c.announced)
		} else {
			p.folded++
		}
	}
	if final {
		tellFolded()
	}
	return lines
}

// String is its state and its text.
func (c *Check) String() string { return strings.TrimSuffix(c.State.String()+": "+c.Text(), ": ") }

// elapsed writes a duration as a person would: 0.3s, 12s, 1m5s.
func elapsed(d time.Duration) string {
	if d < 10*time.Second {
		return fmt.Sprintf("%.1fs", d.Seconds())
	}
	return d.Round(time.Second).String()
}
