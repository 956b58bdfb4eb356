package status

import (
	"cmp"
	"slices"

	"terraform-provider-k8s/internal/readiness/kube"
)

// maxChildren is how many of an object's unready children are shown.
const maxChildren = 3

// ownedKinds are those whose objects can make a custom resource that owns them worse.
var ownedKinds = []kube.Kind{kube.Deployments, kube.StatefulSets, kube.DaemonSets, kube.ReplicaSets, kube.Pods}

// refusals are the kinds that may not be read. They are asked for again only when their owner has
// moved, so that a narrow Role does not cost a stream of 403s.
type refusals struct {
	generation int64
	state      State
	kinds      []kube.Kind
}

// ownedQuery looks in the owner's namespace, which for a cluster-scoped one is all of them.
func ownedQuery(kind kube.Kind, owner *Object) kube.Query {
	if !kind.Namespaced {
		return kube.Query{Kind: kind, OwnedByCustomResource: true, Optional: true}
	}
	return kube.Query{Kind: kind, Namespace: owner.GetNamespace(), OwnedByCustomResource: true, Optional: true}
}

// withOwned lets the workloads and pods that a custom resource owns make its node worse, and never
// better. inView is false if none of their kinds may be read.
func withOwned(s scope, obj *Object, n ResourceStatus, row projectRow) (_ ResourceStatus, inView bool) {
	if s.refused.generation != obj.GetGeneration() || s.refused.state != n.State {
		s.refused = refusals{generation: obj.GetGeneration(), state: n.State}
	}
	var owned []*Object
	var unread, unready []ResourceStatus
	for _, kind := range ownedKinds {
		if slices.Contains(s.refused.kinds, kind) {
			continue
		}
		objects, read := s.Owned(obj.GetUID(), ownedQuery(kind, obj))
		// What has been read is kept through a 403, which a restarting server gives for a moment.
		if owned = append(owned, objects...); read.Forbidden() && !read.Synced {
			s.refused.kinds = append(s.refused.kinds, kind)
		} else if len(unread) == 0 && awaited(read, n.Result) {
			unread = append(unread, read.ResourceStatus())
		}
	}
	slices.SortFunc(owned, byName)
	for _, child := range owned {
		var c ResourceStatus
		if inService(child) && (row.superseded == nil || !row.superseded(obj, child)) {
			c = kindRule(s, child)
		} else if c = child.node(Exists()); n.State == Ready && s.WaitForOldPods && child.Workload.replicated() {
			c = awaitRetirement(s, child)
		}
		if c.Read != Answered {
			if c.Read == Pending || n.State == Ready {
				unread = append(unread, c)
			}
			continue
		}
		n.Warning = cmp.Or(n.Warning, c.Warning)
		p := &n.Pods
		p.All, p.Settles = append(p.All, c.Pods.All...), true
		p.Unprobed, p.Unseen = p.Unprobed || c.Pods.Unprobed && c.Pods.Unseen, p.Unseen || c.Pods.Unseen
		if c.Pods.LastCrash.After(p.LastCrash) {
			p.LastCrash = c.Pods.LastCrash
		}
		if c.State != Ready {
			unready = append(unready, c)
		}
	}
	if len(unread) > 0 {
		return unread[0], true
	}
	slices.SortStableFunc(unready, func(a, b ResourceStatus) int { return cmp.Compare(a.State, b.State) })
	if adoptAll(&n, unready); len(unready) > 0 && max(unready[0].State, Failing) < n.State {
		worst := unready[0]
		n.State, n.Reason, n.Class, n.Hint = max(worst.State, Failing), worst.Reason, 0, worst.Hint // its operator may replace what has failed
		n.Inherited, n.Pods.Crashing = n.State == Failing, worst.Pods.Crashing
	}
	return n, len(s.refused.kinds) < len(ownedKinds)
}

// inService is false of a child that is leaving, has ended, or is a revision kept for a rollback.
func inService(child *Object) bool {
	switch {
	case child.Own().State == Terminating, child.Workload == nil:
		return false
	case child.Pod != nil:
		return !child.Pod.Finished && !child.Pod.Replaceable
	}
	return child.Kind.GroupKind() != KindReplicaSet || child.Workload.Wanted > 0
}

// adoptAll puts unready children under a node. The first is its cause, unless the node has failed
// by its own account and the child is only on its way.
func adoptAll(n *ResourceStatus, children []ResourceStatus) {
	if len(children) == 0 {
		return
	}
	own := *n
	n.Children = children[1:min(len(children), maxChildren)]
	if adopt(n, children[0]); own.State <= Failing && children[0].State > Failing {
		n.Cause, n.Hint = own.Cause, own.Hint
	}
	n.Pods.Hidden = children[0].Pods.Hidden
}
