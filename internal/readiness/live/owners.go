package live

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"terraform-provider-k8s/internal/readiness/cluster"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/status"
)

// ownerIndex is a wait's copy of the index of owners in one namespace: which workloads and pods each
// custom resource owns. Its streams hold only metadata, and gates share them.
type ownerIndex struct {
	readerIndex
	cache         *Cache
	subscriptions []*subscription
	children      map[types.UID]map[kube.Ref]status.Child
	// owners is the reverse of children.
	owners map[kube.Ref][]types.UID
	// ownersWritten is a time by which every owner that has been looked up was written. An operator
	// creates a child before it reports Ready, but the two events come on different watches. So only a
	// list that began after this time proves that an owner has no other children.
	ownersWritten time.Time
}

// ownerIndexKey is a namespace, as a key of Cache.sources.
type ownerIndexKey string

func (c *Cache) ownerIndexFor(namespace string) *ownerIndex {
	return sourceFor(c, ownerIndexKey(namespace), func() *ownerIndex {
		index := &ownerIndex{
			cache:    c,
			children: map[types.UID]map[kube.Ref]status.Child{},
			owners:   map[kube.Ref][]types.UID{},
		}
		// The index was prefetched for objects that may not exist yet, so it stays open.
		index.permanent = true
		for _, query := range kube.OwnerIndex(namespace) {
			index.subscriptions = append(index.subscriptions, &subscription{query: query})
		}
		return index
	})
}

// PrefetchChildren implements status.View.
func (r *Reader) PrefetchChildren(namespace string) { r.cache.ownerIndexFor(namespace) }

// Children implements status.View.
func (r *Reader) Children(owner *status.Object) ([]status.Child, status.Read) {
	index := r.cache.ownerIndexFor(owner.GetNamespace())
	uid := owner.GetUID()
	r.record(index, indexKey{owner: uid})
	if written := r.cache.writtenBy(owner); written.After(index.ownersWritten) {
		index.ownersWritten = written
	}
	if len(index.children[uid]) == 0 {
		return nil, index.read()
	}
	children := slices.SortedFunc(maps.Values(index.children[uid]), func(a, b status.Child) int {
		return cmp.Or(cmp.Compare(a.Key.Name, b.Key.Name), cmp.Compare(a.Key.Namespace, b.Key.Namespace), cmp.Compare(a.Kind.Kind, b.Kind.Kind))
	})
	return children, index.read()
}

// writtenBy returns a time, on the local clock, by which an object's present version had been written.
func (c *Cache) writtenBy(obj *status.Object) time.Time {
	lastWrite := obj.LastWrites().Latest()
	if lastWrite.IsZero() {
		return obj.Seen
	}
	// The timestamp is rounded down to the second, and Client.Now is never ahead of the server.
	age := c.client.Now().Sub(lastWrite) - time.Second
	written := time.Now().Add(-age)
	if written.After(obj.Seen) {
		return obj.Seen
	}
	return written
}

// read combines the reads of the index's streams. An outstanding read comes before a forbidden one.
func (x *ownerIndex) read() status.Read {
	combined := status.Read{Synced: true}
	for _, s := range x.subscriptions {
		read := s.read()
		if read.Outstanding() {
			return read
		}
		if read.Forbidden() {
			combined = read
		}
	}
	return combined
}

func (x *ownerIndex) start() {
	for _, s := range x.subscriptions {
		s.open(x.cache, false, func(_ Handler, changes []cluster.Change, state cluster.SyncState) {
			for _, change := range changes {
				x.apply(s.query.Kind, change)
			}
			before := x.read()
			s.state = state
			if !isSameRead(before, x.read()) {
				x.enqueueAllReaders()
			}
		})
	}
}

func (x *ownerIndex) stop() {
	for _, s := range x.subscriptions {
		s.close()
	}
}

func (x *ownerIndex) apply(kind kube.Kind, change cluster.Change) {
	ref := kind.Ref(kube.KeyOf(change.Object))
	for _, owner := range x.owners[ref] {
		delete(x.children[owner], ref)
		if len(x.children[owner]) == 0 {
			delete(x.children, owner)
		}
		x.enqueueReaders(indexKey{owner: owner}, false)
	}
	delete(x.owners, ref)
	if change.Deleted {
		return
	}

	child := status.NewChild(kind, change.Object)
	x.owners[ref] = kube.CustomOwners(change.Object)
	for _, owner := range x.owners[ref] {
		if x.children[owner] == nil {
			x.children[owner] = map[kube.Ref]status.Child{}
		}
		x.children[owner][ref] = child
		x.enqueueReaders(indexKey{owner: owner}, false)
	}
}

func (x *ownerIndex) requestRelist(since time.Time) {
	if len(x.readers) == 0 {
		return
	}
	for _, s := range x.subscriptions {
		mayLackChildren := s.read().OK() && s.state.ListStarted.Before(x.ownersWritten)
		if mayLackChildren || !s.isCurrentAfter(since) {
			s.relist()
		}
	}
}

func (x *ownerIndex) isRelisting() bool {
	return slices.ContainsFunc(x.subscriptions, (*subscription).isRelisting)
}
