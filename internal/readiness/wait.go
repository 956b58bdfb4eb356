// Package readiness owns the loop and the clock of a wait. Every resource, the data source and the
// action run it. What to check is plan's, the verdicts are status's and hold's, and the words report's.
package readiness

import (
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

const (
	// A verdict may rest on a stream that spoke this recently. A quieter one could be dead.
	stillFresh = time.Second
	// lastLook is how long past the timeout a final read may take.
	lastLook = time.Second
	// maxExplained is how many objects have their logs and events read.
	maxExplained = 3
)

// gate is the state of one wait. NameFilter the goroutine in Wait or Look touches it.
type gate struct {
	*ledger
	plan    *checks.Plan
	release *status.Release
	// proposed is the verdict whose evidence is being read again.
	proposed verdict
}

// verdict is an ending, and the check that caused it if it is a failure.
type verdict struct {
	ending  report.Ending
	culprit *check
}

// Wait runs a wait to its end. Cancelling ctx ends it at once, with what was known.
func Wait(ctx context.Context, client *cluster.Client, spec checks.Spec) *report.Result {
	cache, closeCache := live.New(ctx, client, &spec)
	defer closeCache()
	g := &gate{ledger: newLedger(ctx, &spec, client, cache, hold.Policy{ErrorWindow: spec.ErrorWindow, StableFor: spec.StableFor, Watched: true})}
	result, explained := g.result(g.wait(ctx))
	if result.Ending != report.Cancelled {
		diagnose.Gather(ctx, client, result.Culprits, explained, spec.LogLines)
	}
	return result
}

// Look judges everything once, and waits only for the cluster to answer. It makes no dry run and reads no log.
func Look(ctx context.Context, client *cluster.Client, spec checks.Spec) *report.Result {
	if spec.Accepts, spec.LogLines = nil, 0; spec.StableFor != nil {
		spec.StableFor = new(time.Duration(0))
	}
	cache, closeCache := live.New(ctx, client, &spec)
	defer closeCache()
	g := &gate{ledger: newLedger(ctx, &spec, client, cache, hold.Policy{StableFor: spec.StableFor})}
	result, _ := g.result(verdict{ending: g.look(ctx)})
	return result
}

func (g *gate) wait(ctx context.Context) verdict {
	for deadline, overtime := g.began.Add(g.spec.Timeout), false; ; {
		byTimer := g.turn()
		if g.overdue() && ctx.Err() == nil && len(g.dirty) > 0 {
			g.now = time.Now()
			return verdict{ending: report.TimedOut}
		}
		if v := g.decide(); g.confirm(v, byTimer) {
			return v
		}
		switch late := !g.now.Before(deadline); {
		case overtime && (late || !g.cache.Rereading(nil)):
			return verdict{ending: report.TimedOut}
		case late:
			// A timeout is a verdict too, and a silent watch may be hiding the good news.
			overtime, deadline = true, g.now.Add(lastLook)
			g.cache.Reread(nil, g.now)
		case !g.sleep(ctx, deadline):
			return verdict{ending: report.Cancelled}
		}
	}
}

func (g *gate) look(ctx context.Context) report.Ending {
	for deadline := g.began.Add(g.spec.Timeout); ; {
		switch g.turn(); {
		case g.unread == 0 && g.decide().ending == report.Passed:
			return report.Passed
		case g.unread == 0 && len(g.dirty) == 0:
			return report.Looked
		case !g.now.Before(deadline):
			return report.TimedOut
		case !g.sleep(ctx, deadline):
			return report.Cancelled
		}
	}
}

// turn takes in what has changed and judges it, planning again whenever that changes what there is
// to judge. It reports whether a timer had a part in it.
func (g *gate) turn() (byTimer bool) {
	g.now = time.Now()
	g.cache.Absorb(g.match, g.judgeDirty)
	byTimer = g.ring()
	for kinds, moved := g.cache.Kinds(); ; moved = false {
		if release := g.deployed(); moved || g.plan == nil || release != g.release {
			g.release, g.plan = release, checks.Build(g.spec, kinds, release)
			g.adopt(g.plan)
		}
		if g.judgeDirty(); g.deployed() == g.release {
			break
		}
	}
	g.cache.Subscribe(g.plan.Kinds)
	g.tell(false)
	return byTimer
}

func (g *gate) deployed() *status.Release {
	if c := g.checks[g.spec.ReleaseID()]; c != nil {
		return c.memory.Release
	}
	return nil
}

// sleep returns when there is something to do, and reports whether ctx is still live.
func (g *gate) sleep(ctx context.Context, deadline time.Time) bool {
	wake := hold.Earliest(deadline, g.nextAlarm())
	if due := g.progress.Due(); due > 0 {
		wake = hold.Earliest(wake, g.began.Add(due))
	}
	select {
	case <-ctx.Done():
		g.now = time.Now()
	case <-g.cache.Changed:
	case <-time.After(time.Until(wake)):
	}
	return ctx.Err() == nil
}

// confirm reports whether a verdict is final. One that a timer brought about rests on the absence
// of events, which a dead watch fakes perfectly, so its evidence is read again first. So is any
// evidence that has been quiet for a while.
func (g *gate) confirm(v verdict, byTimer bool) bool {
	var reader *live.Reader
	if v.culprit != nil {
		reader = &v.culprit.reader
	}
	switch {
	case v == g.proposed || v.ending == report.Undecided:
	case byTimer:
		g.cache.Reread(reader, g.now)
	case v.culprit == nil || v.culprit.State != status.Invalid:
		g.cache.Reread(reader, g.now.Add(-stillFresh))
	}
	g.proposed = v
	return v.ending != report.Undecided && !g.cache.Rereading(reader)
}

// result is how the wait ended, with the kept log of each culprit.
func (g *gate) result(end verdict) (*report.Result, []*diagnose.KeptLog) {
	g.tell(true)
	r := &report.Result{Ending: end.ending, Duration: g.now.Sub(g.began), Timeout: g.spec.Timeout, Silence: g.client.Silence()}
	if len(g.dirty) > 0 {
		r.Silence = "the wait ended before it was judged; is its expression costly?"
	}
	if g.release != nil {
		r.Revision, r.Record = g.release.Revision, g.release.Record.GetUID()
	}
	for _, c := range g.checks {
		r.Checks = append(r.Checks, &c.Check)
	}
	if slices.SortFunc(r.Checks, report.WorstFirst); r.Ending == report.Passed {
		return r, nil
	}
	// The culprit comes first, and what holds the gate comes before what min_ready has excused.
	var ranks [3][]*check
	for _, shown := range r.Shown() {
		switch c := g.checks[shown.ID]; {
		case c.State == status.Ready || c == end.culprit:
		case slices.ContainsFunc(c.groups, func(gr *group) bool { return !gr.Met(gr.tally) }):
			ranks[1] = append(ranks[1], c)
		default:
			ranks[2] = append(ranks[2], c)
		}
	}
	if end.culprit != nil {
		ranks[0] = []*check{end.culprit}
	}
	var logs []*diagnose.KeptLog
	unready := slices.Concat(ranks[:]...)
	for i, c := range unready[:min(len(unready), maxExplained)] {
		r.Culprits, logs = append(r.Culprits, report.Culprit{Check: &c.Check, Goal: &c.goal}), append(logs, &c.log)
		r.Unconfirmed = r.Unconfirmed || i == 0 && r.Ending == report.TimedOut && c.ID.Role != checks.Call && g.cache.Rereading(&c.reader)
	}
	return r, logs
}
