package readiness

import (
	"fmt"
	"slices"
	"time"

	"terraform-provider-k8s/internal/readiness/diagnose"
	"terraform-provider-k8s/internal/readiness/status"
)

const (
	// linesPerPeriod keeps a large gate readable. Further changes are counted in one line.
	linesPerPeriod = 15
	progressPeriod = 5 * time.Second
)

// progress turns changes of verdict into lines.
type progress struct {
	changed []*subject
	// periodEnd is when written starts again from 0.
	periodEnd       time.Time
	written, folded int
	// due is when the folded changes must be told, if there are any.
	due time.Time
}

func (p *progress) note(s *subject) {
	p.changed = append(p.changed, s)
}

// flush writes a line for each subject that now says something new, the worst first.
func (p *progress) flush(g *gate, final bool) {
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
	p.changed = changed[:0]
	write := func(text string) {
		g.spec.Progress(fmt.Sprintf("[%s] %s (%d of %d ready)", elapsed(g.now.Sub(g.began)), diagnose.Line(text), g.tally.ready, g.tally.shown))
	}
	tellFolded := func() {
		if p.folded > 0 {
			write(fmt.Sprintf("%d more changes", p.folded))
		}
		p.folded, p.due = 0, time.Time{}
	}
	if !g.now.Before(p.periodEnd) {
		tellFolded()
		p.written, p.periodEnd = 0, g.now.Add(progressPeriod)
	}
	slices.SortFunc(changed, worstFirst)
	for _, s := range changed {
		// Room is kept for news of a failure.
		if p.written >= linesPerPeriod+linesPerPeriod*one(s.seen.State <= status.Failing)/3 {
			p.folded, p.due = p.folded+1, p.periodEnd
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
