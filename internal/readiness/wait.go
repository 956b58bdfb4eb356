package readiness

import (
	"cmp"
	"context"
	"sync"
	"time"

	"terraform-provider-k8s/internal/readiness/cluster"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/status"
)

// Ending is why a wait ended.
type Ending uint8

// The endings.
const (
	undecided Ending = iota
	// Passed means that everything was ready at one moment.
	Passed
	// Failed means that something is broken for good, or was for the whole error window.
	Failed
	TimedOut
	Cancelled
	// Looked means that a Spec with Once found something not ready.
	Looked
)

const (
	// A verdict may rest on a stream that spoke this recently. A quieter one could be dead.
	stillFresh = time.Second
	// lastLook is how long past the timeout a final read may take.
	lastLook = time.Second
)

// gate is the state of one wait. Only the goroutine in Wait touches it; others use post.
type gate struct {
	spec   Spec
	client *cluster.Client
	began  time.Time
	// now is read once for each turn of the loop, so that a turn's verdicts agree.
	now time.Time

	changed chan struct{}
	posts   chan func()
	// spawn runs a function until the wait ends.
	spawn func(func(context.Context))

	feeds    map[kube.Query]*feed
	kinds    resolver
	release  *deployedRelease
	probes   map[probeID]*probe
	children childScopes

	replan   bool
	subjects map[subjectID]*subject
	// previous holds the last plan's subjects until the new one has claimed those that it keeps.
	previous map[subjectID]*subject
	groups   []*group
	dirty    []*subject
	alarms   alarms
	tally    tally
	progress progress

	// proposed is the verdict whose evidence is being read again.
	proposed verdict
}

// verdict is an ending, and the subject that caused it if it is a failure.
type verdict struct {
	ending  Ending
	culprit *subject
}

// Wait runs a wait to its end. Cancelling ctx ends it at once, with what was known.
func Wait(ctx context.Context, client *cluster.Client, spec Spec) *Report {
	background, stop := context.WithCancel(ctx)
	var running sync.WaitGroup
	g := &gate{
		spec: spec, client: client, began: cmp.Or(spec.Began, time.Now()), replan: true,
		changed: make(chan struct{}, 1), posts: make(chan func()),
		feeds: map[kube.Query]*feed{}, probes: map[probeID]*probe{},
		spawn: func(work func(context.Context)) { running.Go(func() { work(background) }) },
	}
	end := g.run(ctx)
	report := g.report(end)
	for _, f := range g.feeds {
		f.subscription.Close()
	}
	if !report.Ready {
		g.explain(ctx, end, report)
	}
	stop()
	running.Wait()
	return report
}

// post hands a result to the loop.
func (g *gate) post(ctx context.Context, apply func()) {
	select {
	case g.posts <- apply:
	case <-ctx.Done():
	}
}

func (g *gate) run(ctx context.Context) verdict {
	deadline, overtime := g.began.Add(g.spec.Timeout), false
	timer := time.NewTimer(g.spec.Timeout)
	defer timer.Stop()
	for {
		g.now = time.Now()
		g.absorb()
		byTimer := g.alarms.ring(g.now, g.touch)
		g.judgeAll()
		g.progress.flush(g, false)
		if v := g.decide(); g.confirm(v, byTimer) {
			return v
		}

		switch late := !g.now.Before(deadline); {
		case overtime && (late || !g.rereading(nil)), late && g.spec.Once:
			return verdict{ending: TimedOut}
		case late:
			// A timeout is a verdict too, and a silent watch may be hiding the good news.
			overtime, deadline = true, g.now.Add(lastLook)
			g.reread(nil, 0)
			continue
		}

		timer.Reset(time.Until(earliest(deadline, g.alarms.next(), g.progress.due())))
		select {
		case <-ctx.Done():
			g.now = time.Now()
			return verdict{ending: Cancelled}
		case apply := <-g.posts:
			apply()
		case <-g.changed:
		case <-timer.C:
		}
	}
}

// judgeAll judges what has changed, and plans again whenever that changes what there is to judge.
func (g *gate) judgeAll() {
	for g.replan || len(g.dirty) > 0 {
		replanned := g.replan
		if replanned {
			g.plan()
		}
		g.judgeDirty()
		if replanned {
			g.previous = nil
			g.closeUnusedFeeds()
		}
	}
	g.kinds.keepUp(g)
}

func (g *gate) decide() verdict {
	if g.spec.Once && g.tally.unread > 0 {
		return verdict{}
	}
	passed := true
	for _, group := range g.groups {
		if group.lost() && !g.spec.Once {
			return verdict{ending: Failed, culprit: group.culprit()}
		}
		passed = passed && group.satisfied()
	}
	switch {
	case passed:
		return verdict{ending: Passed}
	case g.spec.Once:
		return verdict{ending: Looked}
	}
	return verdict{}
}

// confirm reports whether a verdict is final. One that a timer brought about rests on the absence
// of events, which a dead watch fakes perfectly, so its evidence is read again first. So is any
// evidence that has been quiet for a while.
func (g *gate) confirm(v verdict, byTimer bool) bool {
	if v.ending == undecided || g.spec.Once {
		g.proposed = verdict{}
		return v.ending != undecided
	}
	if v != g.proposed {
		g.proposed = v
		if byTimer {
			g.reread(v.culprit, 0)
		} else if v.culprit == nil || v.culprit.seen.State != status.Invalid {
			g.reread(v.culprit, stillFresh)
		}
	}
	return !g.rereading(v.culprit)
}

// source is a feed or a probe.
type source interface {
	// reread asks for a new read, unless the last word came after since.
	reread(since time.Time)
	rereading() bool
}

// sourcesOf returns what a subject's verdict rests on, or with nil what any verdict does.
func (g *gate) sourcesOf(s *subject) []source {
	if s != nil {
		return s.sources
	}
	sources := make([]source, 0, len(g.feeds)+len(g.probes))
	for _, f := range g.feeds {
		sources = append(sources, f)
	}
	for _, p := range g.probes {
		sources = append(sources, p)
	}
	return sources
}

func (g *gate) reread(s *subject, maxAge time.Duration) {
	for _, source := range g.sourcesOf(s) {
		source.reread(g.now.Add(-maxAge))
	}
}

func (g *gate) rereading(s *subject) bool {
	for _, source := range g.sourcesOf(s) {
		if source.rereading() {
			return true
		}
	}
	return false
}

// earliest returns the first of some times, of which the zero ones mean never.
func earliest(times ...time.Time) (first time.Time) {
	for _, t := range times {
		if !t.IsZero() && (first.IsZero() || t.Before(first)) {
			first = t
		}
	}
	return first
}
