package readiness

import (
	"maps"
	"slices"

	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/status"
)

// memo holds what depends only on one version of an object, since a workload is judged again for
// each change in any of its pods.
type memo struct {
	live     *entry
	own      status.Verdict
	workload *status.Workload
	compared comparison
}

// lookAtObject judges an object. In order: it must exist; not be on its way out; be the object in
// the manifest; and meet the rule of each target that selects it, or else the built-in one.
func (g *gate) lookAtObject(s *subject) observation {
	f, live := g.find(s)
	switch {
	case !f.readable():
		o := g.unreadableKind(f)
		if o.blind {
			o.live = live // it still counts as a match: an outage is not a deletion
		}
		return o
	case g.spec.Gone:
		return observation{Verdict: judgeGone(live), live: live}
	case live == nil:
		return observation{Verdict: status.Is(status.Missing, "NotFound", "it does not exist")}
	}
	if s.memo.live != live {
		s.memo = memo{live: live, own: status.Judge(live.Unstructured, s.kind.NoStatus)}
		if live.pod != nil {
			s.memo.own = live.pod.Verdict
		}
		if status.IsWorkload(s.kind.GroupKind()) {
			if w, ok := status.ReadWorkload(live.Unstructured); ok {
				s.memo.workload = &w
			}
		}
	}
	if v, deleting := status.Deleting(live.Unstructured); deleting {
		return observation{Verdict: v, live: live}
	}

	difference := g.compare(s)
	o := difference
	// Until it has arrived, whatever else is wrong with it is wrong with its predecessor.
	if difference.State != status.Outdated && difference.State != status.Unknown {
		o = g.applyRules(s)
		if difference.State < o.State {
			o.Verdict, o.cause, o.tree.crashing = difference.Verdict, "", false
		}
	}
	o.live, o.differences = live, difference.differences
	return o
}

// find returns an object, or nil, and the feed that says so.
func (g *gate) find(s *subject) (*feed, *entry) {
	queries := s.queries
	if queries == nil {
		// Of the selectors that match it, one that fetches bodies serves them all.
		for _, gr := range s.groups {
			if gr.feed.entries[s.key()] != nil && (queries == nil || gr.query.Bodies) {
				queries = append(queries[:0], *gr.query)
			}
		}
	}
	f := g.open(s, queries...)
	return f, f.get(s, s.key())
}

func (g *gate) applyRules(s *subject) observation {
	var worst observation
	outputs := map[string]string{}
	for i, gr := range s.groups {
		t := gr.target
		if t == nil {
			t = &Target{}
		}
		o := g.applyRule(s, t)
		maps.Copy(outputs, o.outputs)
		if i == 0 || o.State < worst.State || o.State == worst.State && o.tree.settles && !worst.tree.settles {
			worst = o
		}
	}
	if worst.outputs = nil; len(outputs) > 0 {
		worst.outputs = outputs
	}
	return worst
}

func (g *gate) applyRule(s *subject, t *Target) observation {
	obj := s.memo.live.Unstructured
	if t.MinEndpoints > 0 && s.kind.GroupKind() != status.KindService {
		return observation{Verdict: status.Is(status.Invalid, "NotAService", "min_endpoints is only for a Service")}
	}
	if len(t.Outputs) > 0 && s.kind.GroupKind() == status.KindSecret {
		return observation{Verdict: status.Is(status.Invalid, "SecretOutputs", "outputs are refused for a Secret, since they are stored in state")}
	}
	if t.replacesRule() || t.FailedWhen != nil {
		if v, behind := status.Unobserved(obj); behind {
			return observation{Verdict: v}
		}
		// A built-in controller that has written nothing yet has observed nothing.
		if s.memo.own.Reason == status.ReasonUnobserved && kube.BuiltIn(s.Group) {
			return observation{Verdict: s.memo.own}
		}
	}
	if t.FailedWhen != nil {
		if holds, err := t.FailedWhen.Holds(obj); err != nil {
			return badExpression("failed_when", err)
		} else if holds {
			return observation{Verdict: status.Is(status.Failed, "FailedWhen", "failed_when is true: %s (%s)", t.FailedWhen, t.FailedWhen.Explain(obj))}
		}
	}

	var o observation
	switch {
	case t.replacesRule():
		o = g.applyOwnTest(s, t)
	case t.Until == UntilExists:
		o.Verdict = status.Exists()
	default:
		o = g.applyBuiltIn(s)
	}
	if o.State == status.Ready && t.MinEndpoints > 0 {
		o = g.lookAtEndpoints(s, s.key(), t.MinEndpoints)
	}
	for _, name := range slices.Sorted(maps.Keys(t.Outputs)) {
		value, ok, err := t.Outputs[name].Value(obj)
		switch {
		case err != nil && o.State > status.Failing:
			return badExpression("output "+name, err)
		case ok && o.outputs == nil:
			o.outputs = map[string]string{name: value}
		case ok:
			o.outputs[name] = value
		case o.State == status.Ready:
			o.Verdict = status.Is(status.Progressing, "OutputMissing", "output %q has no value yet: %s (%s)", name, t.Outputs[name], t.Outputs[name].Explain(obj))
		}
	}
	return o
}

// badExpression is Failing and not Invalid, because the error may lie in a value that will change.
func badExpression(what string, err error) observation {
	return observation{Verdict: status.Is(status.Failing, "ExpressionError", "%s cannot be evaluated: %v", what, err)}
}

// applyOwnTest runs a target's conditions and ready_when. A workload's pods are still read, to
// settle and to be shown, but cannot fail it.
func (g *gate) applyOwnTest(s *subject, t *Target) observation {
	obj, v := s.memo.live.Unstructured, status.Is(status.Ready, "ReadyWhen", "")
	if len(t.Conditions) > 0 {
		v = status.HasConditions(obj, t.Conditions)
	}
	if t.ReadyWhen != nil && v.State == status.Ready {
		if holds, err := t.ReadyWhen.Holds(obj); err != nil {
			return badExpression("ready_when", err)
		} else if !holds {
			v = status.Is(status.Progressing, "ReadyWhen", "ready_when is false: %s (%s)", t.ReadyWhen, t.ReadyWhen.Explain(obj))
		}
	}
	if s.memo.workload == nil {
		return observation{Verdict: v}
	}
	o := g.lookAtWorkload(s, v)
	if !o.blind && !o.unread {
		o.Verdict, o.tree.crashing, o.tree.wanted = v, false, 0
	}
	return o
}

func (g *gate) applyBuiltIn(s *subject) observation {
	own := s.memo.own
	switch {
	case s.memo.workload != nil:
		return g.lookAtWorkload(s, own)
	case own.Reason == status.ReasonNeedsEndpoints:
		return g.lookAtWebhook(s)
	case own.State == status.Progressing && s.kind.GroupKind() == status.KindClaim:
		return g.lookAtClaim(s)
	case own.Reason == status.ReasonUnrecognized && g.spec.PassUnknown:
		return observation{Verdict: status.Is(status.Ready, own.Reason, "let through by on_unknown: %s", own.Message)}
	}
	return observation{Verdict: own}
}
