package readiness

import (
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"terraform-provider-k8s/internal/readiness/cluster"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/status"
)

// feed is the gate's copy of one stream. It remembers which subject read what, so that a change
// re-judges only the subjects that it touches.
type feed struct {
	query        kube.Query
	subscription *cluster.Subscription
	standing     cluster.SyncState
	used         bool

	entries map[kube.Key]*entry
	owned   map[types.UID]map[kube.Key]*entry

	// readers holds every subject that has read it, and whether that subject read all of it.
	readers  map[*subject]bool
	scanners []*subject
	byKey    map[kube.Key][]*subject
	byOwner  map[types.UID][]*subject
	// selecting are the groups whose members it supplies.
	selecting []*group
}

type entry struct {
	*unstructured.Unstructured
	// owner is its controller, or the object that an event is about.
	owner types.UID
	// pod is set for a Pod.
	pod *status.Pod
}

// open returns the feed of the first query that is not refused, for a subject to read. Queries run
// from wide, which is cheap, to narrow, which needs least access.
func (g *gate) open(s *subject, queries ...kube.Query) *feed {
	var f *feed
	for i, query := range queries {
		if f = g.feeds[query]; f == nil {
			f = &feed{
				query: query, subscription: g.client.Subscribe(query, g.changed),
				entries: map[kube.Key]*entry{}, owned: map[types.UID]map[kube.Key]*entry{},
				readers: map[*subject]bool{}, byKey: map[kube.Key][]*subject{}, byOwner: map[types.UID][]*subject{},
			}
			g.feeds[query] = f
		}
		f.used = true
		if _, reads := f.readers[s]; !reads {
			f.readers[s] = false
		}
		// A feed that has worked is kept through a 403, which a restarting server gives for a moment.
		if i == len(queries)-1 || f.standing.Synced || !f.fault(kube.Forbidden) {
			break
		}
	}
	s.sources = append(s.sources, f)
	return f
}

func (f *feed) fault(fault kube.Fault) bool {
	return f.standing.Err != nil && f.standing.Err.Fault == fault
}

// readable reports whether what the feed holds is evidence.
func (f *feed) readable() bool {
	return f.standing.Synced && f.standing.Err == nil
}

// refused reports whether the server has answered that the feed is not to be had.
func (f *feed) refused() bool {
	return f.fault(kube.Forbidden) || f.fault(kube.NotFound) || f.fault(kube.Rejected)
}

func (f *feed) get(s *subject, key kube.Key) *entry {
	f.byKey[key] = with(f.byKey[key], s)
	return f.entries[key]
}

func (f *feed) ownedBy(s *subject, owner types.UID) map[kube.Key]*entry {
	f.byOwner[owner] = with(f.byOwner[owner], s)
	return f.owned[owner]
}

func (f *feed) all(s *subject) []*unstructured.Unstructured {
	if !f.readers[s] {
		f.readers[s], f.scanners = true, append(f.scanners, s)
	}
	return objectsOf(f.entries)
}

func objectsOf(entries map[kube.Key]*entry) []*unstructured.Unstructured {
	objects := make([]*unstructured.Unstructured, 0, len(entries))
	for _, e := range entries {
		objects = append(objects, e.Unstructured)
	}
	return objects
}

func with[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

func (f *feed) reread(since time.Time) {
	if f.readable() && !f.standing.Heard.After(since) {
		f.subscription.Refresh()
		f.standing.Refreshing = true
	}
}

func (f *feed) rereading() bool {
	return f.readable() && f.standing.Refreshing
}

// absorb takes in what the streams have delivered.
func (g *gate) absorb() {
	for _, f := range g.feeds {
		changes, standing := f.subscription.Drain()
		for i, change := range changes {
			// With stable_for a break counts however short it was, so no state may be skipped.
			if i > 0 && g.stableFor() > 0 && f.standing.Synced {
				g.judgeDirty()
			}
			g.apply(f, change)
		}
		if standing.Synced != f.standing.Synced || errorText(standing.Err) != errorText(f.standing.Err) {
			for s := range f.readers {
				g.touch(s)
			}
		}
		f.standing = standing
	}
}

func errorText(err *kube.Error) string {
	if err == nil {
		return ""
	}
	return err.Message
}

func (g *gate) apply(f *feed, change cluster.Change) {
	obj, key := change.Object, kube.KeyOf(change.Object)
	var before *status.Pod
	if old := f.entries[key]; old != nil {
		before = old.pod
		delete(f.entries, key)
		delete(f.owned[old.owner], key)
		g.touch(f.byOwner[old.owner]...)
	}
	// A finished Job stays finished, though a TTL deletes it.
	if !change.Deleted || !g.spec.Gone && status.JobFinished(obj) {
		e := &entry{Unstructured: obj, owner: ownerOf(f.query.Kind, obj)}
		if f.query.Kind.GroupKind() == status.KindPod {
			e.pod = status.ReadPod(obj, before)
		}
		f.entries[key] = e
		if e.owner != "" {
			if f.owned[e.owner] == nil {
				f.owned[e.owner] = map[kube.Key]*entry{}
			}
			f.owned[e.owner][key] = e
			g.touch(f.byOwner[e.owner]...)
		}
	}
	g.touch(f.byKey[key]...)
	g.touch(f.scanners...)
	for _, group := range f.selecting {
		g.match(group, key)
	}
}

func ownerOf(kind kube.Kind, obj *unstructured.Unstructured) types.UID {
	if kind == kube.Events {
		uid, _, _ := unstructured.NestedString(obj.Object, "involvedObject", "uid")
		return types.UID(uid)
	}
	if owner := metav1.GetControllerOfNoCopy(obj); owner != nil {
		return owner.UID
	}
	return ""
}

// closeUnusedFeeds ends the feeds that no subject has opened since the gate was planned again.
func (g *gate) closeUnusedFeeds() {
	for query, f := range g.feeds {
		if !f.used {
			f.subscription.Close()
			delete(g.feeds, query)
		}
	}
}
