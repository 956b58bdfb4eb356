package readiness

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/status"
)

// group is a set of subjects of which enough must be ready: the objects of one target, or with no
// target everything else.
type group struct {
	target *Target
	kind   kube.Kind
	// members maps each subject to whether the plan put it there, rather than a selector's match.
	members map[*subject]bool
	// query and feed supply the matches, if it selects from the cluster.
	query *kube.Query
	feed  *feed
	// check is the subject that says whether the right number match.
	check *subject

	present, ready, doomed int
}

// counted reports whether an observation is of an object that counts as a match. One that is being
// deleted holds the gate anyway, and must not be taken for one too many.
func (s *subject) counted(o observation) bool {
	return o.live != nil && o.State != status.Terminating
}

func (gr *group) count(s *subject, n int) {
	gr.present += n * one(s.counted(s.seen))
	gr.ready += n * one(s.seen.State == status.Ready)
	gr.doomed += n * one(s.seen.doomed)
}

func (gr *group) minReady() *int {
	if gr.target == nil {
		return nil
	}
	return gr.target.MinReady
}

func (gr *group) satisfied() bool {
	return gr.ready >= ptr.Deref(gr.minReady(), len(gr.members))
}

// lost reports whether so many have failed that the rest cannot satisfy it.
func (gr *group) lost() bool {
	need := gr.minReady()
	if need == nil {
		return gr.doomed > 0
	}
	return gr.doomed > max(len(gr.members), *need, ptr.Deref(gr.target.MinCount, 0))-*need
}

// culprit returns the worst of its doomed members.
func (gr *group) culprit() (worst *subject) {
	for s := range gr.members {
		if s.seen.doomed && (worst == nil || worstFirst(s, worst) < 0) {
			worst = s
		}
	}
	return worst
}

func (g *gate) join(gr *group, s *subject, planned bool) {
	if _, member := gr.members[s]; member {
		return
	}
	gr.members[s], s.groups = planned, append(s.groups, gr)
	gr.count(s, 1)
	g.touch(s)
}

// match brings a group's membership in line with its feed, for one object.
func (g *gate) match(gr *group, key kube.Key) {
	id := subjectID{Ref: refOf(gr.kind, key)}
	// The controller of an evicted pod has replaced it, and leaves it lying.
	if e := gr.feed.entries[key]; e != nil && (g.spec.Gone || e.pod == nil || e.owner == "" || !e.pod.Replaceable || !e.pod.Finished) {
		s := g.subjects[id]
		if s == nil {
			s = g.addSubject(id, g.lookAtObject)
			s.kind = gr.kind
		}
		g.join(gr, s, false)
		return
	}
	s := g.subjects[id]
	if planned, member := gr.members[s]; !member || planned {
		return
	}
	gr.count(s, -1)
	delete(gr.members, s)
	s.groups = slices.DeleteFunc(s.groups, func(other *group) bool { return other == gr })
	g.touch(s, gr.check)
	if len(s.groups) == 0 {
		g.count(s, -1)
		s.dropped = true
		delete(g.subjects, id)
	}
}

func refOf(kind kube.Kind, key kube.Key) kube.Ref {
	return kube.Ref{Group: kind.Group, Kind: kind.Kind, Namespace: key.Namespace, Name: key.Name}
}

// lookAtCount judges how many objects a group has.
func (g *gate) lookAtCount(s *subject, gr *group) observation {
	least := 0
	if gr.query != nil {
		f := g.open(s, *gr.query)
		if gr.feed == nil {
			gr.feed, f.selecting = f, append(f.selecting, gr)
			for key := range f.entries {
				g.match(gr, key)
			}
		}
		if !f.readable() {
			return g.unreadableKind(f)
		}
		least = one(!g.spec.Gone)
	}
	t := gr.target
	least = max(ptr.Deref(t.MinCount, least), ptr.Deref(t.MinReady, 0))
	switch {
	case gr.present == 0 && least > 0:
		return observation{Verdict: status.Is(status.Missing, "NoMatch", "nothing matches")}
	case gr.present < least:
		return observation{Verdict: status.Is(status.Missing, "TooFew", "only %d of the %d needed exist", gr.present, least)}
	case t.MaxCount != nil && gr.present > *t.MaxCount:
		return observation{Verdict: status.Is(status.Failing, "TooMany", "%d match, and max_count is %d: %s", gr.present, *t.MaxCount, gr.names())}
	}
	return observation{Verdict: status.Verdict{State: status.Ready}}
}

func (gr *group) names() string {
	var names []string
	for s := range gr.members {
		if s.counted(s.seen) {
			names = append(names, s.Name)
		}
	}
	slices.Sort(names)
	const most = 10
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
