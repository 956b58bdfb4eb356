package live

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/status"
)

// Reader is the status.View of one check. It records what the check's rule reads.
type Reader struct {
	*Cache
	// Touch is called when something that it has read changes.
	Touch func()
	// Interrupt is called too if it may have changed more than once, unseen.
	Interrupt func()

	// reads is what the rule read when it last ran, and earlier what it read the time before.
	reads, earlier []read
	poll           *poll
}

type read struct {
	feed *feed
	slot slot
}

// Run runs a rule, and then forgets what it no longer reads. A rule that could not look may have
// stopped short, so nothing is forgotten for it.
func (r *Reader) Run(rule status.Rule, memory *status.Memory) status.ResourceStatus {
	r.reads, r.earlier = nil, r.reads
	n := rule(r, memory)
	for _, old := range r.earlier {
		if kept := slices.Contains(r.reads, old); !kept && n.Read >= status.Unauthorized {
			r.reads = append(r.reads, old)
		} else if !kept {
			r.forget(old)
		}
	}
	r.earlier = nil
	return n
}

// Close forgets all that it has read.
func (r *Reader) Close() {
	for _, old := range r.reads {
		r.forget(old)
	}
	r.reads = nil
	r.stopPoll()
	for _, s := range r.schemas {
		delete(s.readers, r)
	}
}

func (r *Reader) forget(old read) {
	readers := old.feed.readers
	if readers[old.slot] = slices.DeleteFunc(readers[old.slot], func(other *Reader) bool { return other == r }); len(readers[old.slot]) == 0 {
		delete(readers, old.slot)
	}
}

// open reads a slot from the first query that is not refused. Queries run from wide, which is cheap,
// to narrow, which needs least access.
func (r *Reader) open(s slot, queries ...kube.Query) (f *feed) {
	for _, query := range queries {
		if f = r.feeds[query]; f == nil {
			f = &feed{
				query: query, narrow: s.children && query.Labels != "", readers: map[slot][]*Reader{},
				objects: map[kube.Key]*status.Object{}, owned: map[types.UID]map[kube.Key]*status.Object{},
			}
			r.feeds[query] = f
			r.scopes.count(f, 1)
		}
		if query.Optional && !f.state.Synced && f.read().Forbidden() {
			continue // with no reader it is closed, so its rule must remember not to ask again
		}
		if this := (read{f, s}); !slices.Contains(r.reads, this) {
			if r.reads = append(r.reads, this); !slices.Contains(r.earlier, this) {
				f.readers[s] = append(f.readers[s], r)
			}
		}
		// A feed that has worked is kept through a 403, which a restarting server gives for a moment.
		if f.state.Synced || !f.read().Is(kube.Forbidden) {
			break
		}
	}
	return f
}

// Get is as in status.View.
func (r *Reader) Get(kind kube.Kind, key kube.Key) (*status.Object, status.Read) {
	f := r.open(slot{key: key}, r.objectQueries(kind, key)...)
	return f.objects[key], f.read()
}

// Row is as in status.View.
func (r *Reader) Row(kind kube.Kind, key kube.Key) (*status.Object, status.Read) {
	queries := r.objectQueries(kind, key)
	for i := range queries {
		queries[i].Table = true
	}
	f := r.open(slot{key: key}, queries...)
	return f.objects[key], f.read()
}

// List is as in status.View.
func (r *Reader) List(q kube.Query) ([]*status.Object, status.Read) {
	f := r.open(slot{all: true}, q)
	return slices.Collect(maps.Values(f.objects)), f.read()
}

// Owned is as in status.View.
func (r *Reader) Owned(owner types.UID, q kube.Query) ([]*status.Object, status.Read) {
	f := r.open(slot{owner: owner, children: true}, r.childQueries(q)...)
	return slices.Collect(maps.Values(f.owned[owner])), f.read()
}

// Follow keeps a query's objects coming to Absorb.
func (r *Reader) Follow(q kube.Query) status.Read { return r.open(slot{}, q).read() }
