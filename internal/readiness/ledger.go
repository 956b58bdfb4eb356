package readiness

import (
	"cmp"
	"context"
	"slices"
	"time"

	"terraform-provider-k8s/internal/readiness/checks"
	"terraform-provider-k8s/internal/readiness/cluster"
	"terraform-provider-k8s/internal/readiness/diagnose"
	"terraform-provider-k8s/internal/readiness/hold"
	"terraform-provider-k8s/internal/readiness/live"
	"terraform-provider-k8s/internal/readiness/report"
	"terraform-provider-k8s/internal/readiness/status"
)

// ledger holds the checks of a wait, and counts them as they change, so that no turn need visit them all.
type ledger struct {
	spec   *checks.Spec
	client *cluster.Client
	cache  *live.Cache
	policy hold.Policy
	// now is read once for each turn, so that a turn's verdicts agree.
	began, now time.Time
	// overdue reports whether judging must stop, however costly the rules are.
	overdue func() bool

	checks map[checks.ID]*check
	// groups opens with the one that has every required check.
	groups []*group
	dirty  []*check
	// alarms are in order of time. One is void once its check has asked for another time.
	alarms   []alarm
	progress report.Progress

	shown checks.Tally
	// unread counts the checks whose read is outstanding, or failed in a way that is worth retrying.
	unread, busy int
	lastArrival  time.Time
}

// check is a planned or selected check, with all that is kept of it from turn to turn.
type check struct {
	report.Check
	rule    status.Rule
	goal    status.Goal
	groups  []*group
	reader  live.Reader
	memory  status.Memory
	history hold.History
	log     diagnose.KeptLog
	dirty   bool
}

type alarm struct {
	at    time.Time
	check *check
}

func newLedger(ctx context.Context, spec *checks.Spec, client *cluster.Client, cache *live.Cache, policy hold.Policy) *ledger {
	l := &ledger{spec: spec, client: client, cache: cache, policy: policy, began: cmp.Or(spec.Began, time.Now()), checks: map[checks.ID]*check{}}
	l.overdue = func() bool { return ctx.Err() != nil || time.Since(l.began) > spec.Timeout+lastLook }
	return l
}

// check returns the check of an ID, which is made if there is none, and marks it to be judged.
func (l *ledger) check(id checks.ID) *check {
	c := l.checks[id]
	if c == nil {
		c = &check{Check: report.Check{ID: id, Decision: hold.Decision{ResourceStatus: status.Read{}.ResourceStatus()}}}
		c.reader, l.checks[id] = live.Reader{Cache: l.cache, Touch: func() { l.touch(c) }, Interrupt: c.history.Interrupt}, c
		l.count(c, 1)
	}
	l.touch(c)
	return c
}

func (l *ledger) drop(c *check) {
	l.count(c, -1)
	c.reader.Close()
	delete(l.checks, c.ID)
	c.Check, c.memory, c.history = report.Check{Dropped: true}, status.Memory{}, hold.History{} // an alarm may keep it for a while
}

func (l *ledger) touch(c *check) {
	if !c.dirty {
		c.dirty, l.dirty = true, append(l.dirty, c)
	}
}

// count adds a check to the tallies that it belongs to, or with -1 takes it out.
func (l *ledger) count(c *check, n int) {
	if c.Shown() {
		l.shown.Add(c.Decision, n)
	}
	if c.Busy {
		l.busy += n
	}
	if c.Read == status.Pending || c.Read == status.Unreachable {
		l.unread += n
	}
	for _, gr := range c.groups {
		gr.tally.Add(c.Decision, n)
	}
}

func (l *ledger) judgeDirty() {
	for len(l.dirty) > 0 {
		batch, busy, arrival := l.dirty, l.busy > 0, l.lastArrival
		l.dirty = nil
		for i, c := range batch {
			if l.overdue() {
				l.dirty = append(l.dirty, batch[i:]...)
				return
			}
			if c.dirty = false; !c.Dropped {
				l.judge(c)
			}
		}
		// Error windows depend on both. They only grow with an arrival, and their alarms see to that,
		// but one that has just run out must be looked at again.
		if busy != (l.busy > 0) || !arrival.Equal(l.lastArrival) && l.shown.Fatal > 0 {
			for _, c := range l.checks {
				if c.State == status.Failing {
					l.touch(c)
				}
			}
		}
	}
}

func (l *ledger) judge(c *check) {
	n, before, policy := c.reader.Run(c.rule, &c.memory), c.Decision, l.policy
	if n.Ref, policy.Peer = c.ID.Ref, c.ID.Role == checks.Object; c.ID.Role >= checks.Count {
		policy.StableFor = nil
	}
	l.count(c, -1)
	c.history, c.Decision = hold.Step(c.history, n, policy, hold.Peers{Busy: l.busy > 0, LastArrival: l.lastArrival}, hold.Now{Local: l.now, Server: l.client.Now()})
	l.count(c, 1)

	if c.Arrived {
		l.lastArrival = l.now
	}
	if c.Read == status.Answered {
		if text := c.String(); text != c.LastSeen {
			if c.LastSeen != "" {
				c.MovedAfter = l.now.Sub(l.began)
			}
			c.LastSeen = text
		}
	}
	if c.State == status.Ready && before.State != status.Ready {
		c.ReadyAfter = l.now.Sub(l.began)
	}
	for _, gr := range c.groups {
		if gr.count != nil && before.Present() != c.Present() {
			l.touch(gr.count)
		}
	}
	if !c.Wake.IsZero() && !c.Wake.Equal(before.Wake) {
		i, _ := slices.BinarySearchFunc(l.alarms, c.Wake.Add(1), func(a alarm, at time.Time) int { return a.at.Compare(at) })
		l.alarms = slices.Insert(l.alarms, i, alarm{c.Wake, c})
	}
	c.log.Keep(l.cache.Go, l.client, c.memory.Attempt, l.spec.LogLines)
	l.progress.Note(&c.Check, l.now.Sub(l.began))
}

// ring touches the checks whose time has come, and reports whether there were any.
func (l *ledger) ring() (rang bool) {
	for at := l.nextAlarm(); !at.IsZero() && !at.After(l.now); at = l.nextAlarm() {
		l.touch(l.alarms[0].check)
		l.alarms, rang = l.alarms[1:], true
	}
	return rang
}

func (l *ledger) nextAlarm() time.Time {
	for ; len(l.alarms) > 0; l.alarms = l.alarms[1:] {
		if a := l.alarms[0]; a.check.Wake.Equal(a.at) {
			return a.at
		}
	}
	return time.Time{}
}

func (l *ledger) tell(final bool) {
	for _, line := range l.progress.Flush(l.now.Sub(l.began), l.shown, final) {
		if l.spec.Progress != nil {
			l.spec.Progress(line)
		}
	}
}
