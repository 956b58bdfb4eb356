package readiness

import (
	"context"
	"time"

	"terraform-provider-k8s/internal/readiness/cluster"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/status"
)

type probeID struct {
	index int
	// kind is set for a dry run, which starts again if its kind comes to be served otherwise.
	kind kube.Kind
}

// probe repeats a check in the background until it is ready, and again when asked.
type probe struct {
	subject *subject
	stop    chan struct{}
	again   chan int

	result observation
	heard  time.Time
	// asked counts the requests for another check, and answered is the last that was met.
	asked, answered int
}

func (p *planner) planProbes() {
	old := p.probes
	p.probes = map[probeID]*probe{}
	add := func(id probeID, check Probe) {
		running := old[id]
		if delete(old, id); running == nil {
			running = p.startProbe(check)
		}
		p.probes[id] = running
		running.subject = p.require(subjectID{Ref: check.Ref, role: roleProbe, index: id.index}, func(s *subject) observation {
			s.sources = append(s.sources, running)
			return running.result
		})
	}
	for i, check := range p.spec.Probes {
		add(probeID{index: i}, check)
	}
	for i, obj := range p.spec.Accepts {
		kind := kindRefOf(obj)
		kind.exact = true
		r, index := p.kinds.lookUp(kind), len(p.spec.Probes)+i
		ref := p.ref(r.kind, obj.GetNamespace(), obj.GetName())
		if r.found {
			add(probeID{index: index, kind: r.kind}, Probe{Ref: ref, Check: dryRun(p.client, r.kind, ref.Namespace, obj.Unstructured)})
			continue
		}
		o := r.observation()
		if o.State == status.Missing {
			o.State = status.Progressing
		}
		p.require(subjectID{Ref: ref, role: roleProbe, index: index}, func(*subject) observation { return o })
	}
	for _, unused := range old {
		close(unused.stop)
	}
}

func (g *gate) startProbe(check Probe) *probe {
	p := &probe{stop: make(chan struct{}), again: make(chan int, 1), result: notRead()}
	// With stable_for it must be seen to stay ready.
	keepChecking := g.stableFor() > 0
	g.spawn(func(ctx context.Context) {
		var backoff cluster.Backoff
		for request := 0; ; {
			v, err := check.Check(ctx)
			o := observation{Verdict: v}
			if err != nil {
				o = unreadable(kube.AsError(err))
			}
			answered := request
			g.post(ctx, func() {
				p.result, p.heard, p.answered = o, time.Now(), answered
				g.touch(p.subject)
			})
			var retry <-chan time.Time
			if o.State != status.Ready || keepChecking {
				retry = time.After(backoff.Next(err))
			}
			select {
			case request = <-p.again:
			case <-retry:
			case <-p.stop:
				return
			case <-ctx.Done():
				return
			}
		}
	})
	return p
}

func (p *probe) reread(since time.Time) {
	if !p.result.blind && !p.result.unread && !p.rereading() && !p.heard.After(since) {
		p.asked++
		p.again <- p.asked // the last request has been answered, so the slot is free
	}
}

func (p *probe) rereading() bool {
	return p.answered != p.asked
}
