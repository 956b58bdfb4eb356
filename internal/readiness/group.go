package readiness

import (
	"maps"
	"slices"

	"k8s.io/utils/ptr"

	"terraform-provider-k8s/internal/readiness/checks"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/report"
	"terraform-provider-k8s/internal/readiness/status"
)

// group is a quorum with the members that it has now.
type group struct {
	*checks.SelectorGroup
	options *status.Options
	// members maps each check to whether the plan put it there, rather than a selector's match.
	members map[*check]bool
	tally   checks.Tally
	count   *check
	// had holds the workloads that have matched, if they must be absent.
	had map[kube.Key]bool
}

// adopt brings the checks in line with a plan. Those that were in the last one keep their history.
func (l *ledger) adopt(p *checks.Plan) {
	l.cache.Expect(p)
	required := &group{SelectorGroup: &checks.SelectorGroup{Target: &checks.Target{}}, members: map[*check]bool{}}
	l.groups = []*group{required}
	for _, c := range l.checks {
		c.groups, c.rule = nil, nil
	}
	for id, planned := range p.Checks {
		c := l.check(id)
		if c.rule, c.goal = planned.Rule, ptr.Deref(planned.Goal, status.Goal{}); planned.Goal != nil {
			c.rule = c.goal.Judge
		}
		if planned.Required {
			required.join(c, true)
		}
	}
	for _, q := range p.SelectorGroups {
		gr := &group{SelectorGroup: q, options: p.Options, members: map[*check]bool{}, count: l.checks[q.Count], had: map[kube.Key]bool{}}
		if l.groups = append(l.groups, gr); gr.count.rule == nil {
			gr.count.rule = gr.judgeCount
		}
		for _, id := range q.Members {
			gr.join(l.checks[id], true)
		}
		for key, obj := range l.cache.Objects(ptr.Deref(q.Query, kube.Query{})) {
			l.match(*q.Query, key, obj)
		}
	}
	for _, c := range l.checks {
		if len(c.groups) == 0 {
			l.drop(c)
		}
	}
}

// match brings the groups that select from a query in line with it, for one object.
func (l *ledger) match(query kube.Query, key kube.Key, obj *status.Object) {
	for _, gr := range l.groups {
		if gr.Query == nil || *gr.Query != query {
			continue
		}
		id := checks.ID{Ref: query.Kind.Ref(key)}
		switch planned, member := gr.members[l.checks[id]]; {
		case gr.Admits(obj) && !member:
			c := l.check(id)
			if c.rule == nil {
				c.rule, c.goal = c.goal.Judge, status.Goal{Options: gr.options, Kind: query.Kind, Key: key}
			}
			c.goal.Criteria = append(slices.Clip(c.goal.Criteria), &gr.Criteria)
			if gr.join(c, false); gr.Until == status.UntilAbsent && obj.Workload != nil && obj.Pod == nil {
				gr.had[key] = true
			}
		case !gr.Admits(obj) && member && !planned:
			c := l.check(id)
			gr.tally.Add(c.Decision, -1)
			delete(gr.members, c)
			c.goal.Criteria = slices.DeleteFunc(c.goal.Criteria, func(other *status.Criteria) bool { return other == &gr.Criteria })
			if c.groups = slices.DeleteFunc(c.groups, func(other *group) bool { return other == gr }); len(c.groups) == 0 {
				l.drop(c)
			}
			l.touch(gr.count)
		}
	}
}

// decide counts the quorums.
func (l *ledger) decide() verdict {
	v := verdict{ending: report.Passed}
	if len(l.dirty) > 0 { // the time ran out as they were judged
		return verdict{}
	}
	for _, gr := range l.groups {
		if gr.Lost(gr.tally) {
			return verdict{report.Failed, gr.where(func(c *check) bool { return c.Fatal })[0]}
		} else if !gr.Met(gr.tally) {
			v.ending = report.Undecided
		}
	}
	return v
}

func (gr *group) join(c *check, planned bool) {
	if _, member := gr.members[c]; !member {
		gr.members[c], c.groups = planned, append(c.groups, gr)
		gr.tally.Add(c.Decision, 1)
	}
}

// where returns some of its members, the worst first.
func (gr *group) where(wanted func(*check) bool) []*check {
	found := slices.DeleteFunc(slices.Collect(maps.Keys(gr.members)), func(c *check) bool { return !wanted(c) })
	slices.SortFunc(found, func(a, b *check) int { return report.WorstFirst(&a.Check, &b.Check) })
	return found
}

func (gr *group) judgeCount(view status.View, _ *status.Memory) status.ResourceStatus {
	var read status.Read
	if gr.Query != nil {
		read = gr.count.reader.Follow(*gr.Query)
	}
	if read.OK() && gr.Until == status.UntilAbsent {
		return gr.JudgeDraining(view, gr.tally, gr.had)
	}
	return gr.JudgeCount(read, gr.tally, func() (names []string) {
		for _, c := range gr.where(func(c *check) bool { return c.Present() }) {
			names = append(names, c.ID.Name)
		}
		return slices.Sorted(slices.Values(names))
	})
}
