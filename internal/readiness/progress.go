package readiness

import (
	"fmt"
	"slices"
	"time"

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

// progress turns changes of verdict into lines.
type progress struct {
	changed []*subject
	// tellAt is when changed must be told, if it holds any.
	tellAt time.Time
	// periodEnd is when written starts again from 0.
	periodEnd       time.Time
	written, folded int
}

func (p *progress) note(s *subject, now time.Time) {
	if len(p.changed) == 0 {
		p.tellAt = now.Add(progressDelay)
	}
	p.changed = append(p.changed, s)
}

// due is when flush will have something to write, or zero.
func (p *progress) due() time.Time {
	if p.tellAt.IsZero() && p.folded > 0 {
		return p.periodEnd
	}
	return p.tellAt
}

// flush writes a line for each subject that now says something new, the worst first.
func (p *progress) flush(g *gate, final bool) {
	if !final && g.now.Before(p.tellAt) {
		return
	}
	changed := slices.DeleteFunc(p.changed, func(s *subject) bool {
		if g.spec.Progress == nil || s.dropped || s.seen.unread || !s.shown() && s.announced == "" {
			return true
		}
		text := s.seen.State.String()
		if more := s.seen.text(); more != "" {
			text += ": " + more
		}
		if s.seen.tree.awaitsRestart {
			text += "; the error window is over, so the gate is waiting for its next restart"
		}
		repeat := text == s.announced
		s.announced = text
		return repeat
	})
	p.changed, p.tellAt = changed[:0], time.Time{}
	write := func(text string) {
		g.spec.Progress(fmt.Sprintf("[%s] %s (%d of %d ready)", elapsed(g.now.Sub(g.began)), display.Line(text), g.tally.ready, g.tally.shown))
	}
	tellFolded := func() {
		if p.folded > 0 {
			write(fmt.Sprintf("%d more changes", p.folded))
		}
		p.folded = 0
	}
	if !g.now.Before(p.periodEnd) {
		tellFolded()
		p.written, p.periodEnd = 0, g.now.Add(progressPeriod)
	}
	slices.SortFunc(changed, worstFirst)
	for _, s := range changed {
		if p.written >= linesPerPeriod+failureLines*one(s.seen.State <= status.Failing) {
			p.folded++
			continue
		}
		p.written++
		write(s.String() + " is " + s.announced)
	}
	if final {
		tellFolded()
	}
}

// elapsed writes a duration as a person would: 0.3s, 12s, 1m5s.
func elapsed(d time.Duration) string {
	if d < 10*time.Second {
		return fmt.Sprintf("%.1fs", d.Seconds())
	}
	return d.Round(time.Second).String()
}
