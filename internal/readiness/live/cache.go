// Package live owns one wait's view of the cluster: its copies of shared streams, who read what, how
// fresh that is, and how narrowly to ask. One goroutine uses a Cache and its Readers.
package live

import (
	"context"
	"slices"
	"sync"
	"time"

	"k8s.io/utils/ptr"

	"terraform-provider-k8s/internal/readiness/checks"
	"terraform-provider-k8s/internal/readiness/cluster"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/status"
)

// Cache holds all that a wait's rules have asked for, and nothing that they no longer do.
type Cache struct {
	// Changed receives whenever there is something to Absorb.
	Changed chan struct{}
	// Go runs a function until the wait ends.
	Go func(func(context.Context))

	client *cluster.Client
	// namespace is one in which the wait may read.
	namespace string
	// everyChange is set when no state may be skipped, however short it was.
	everyChange bool
	feeds       map[kube.Query]*feed
	polls       map[*poll]bool
	schemas     map[kube.Kind]*schemaRead
	scopes      scopes
	kinds       resolver

	mu    sync.Mutex
	posts []func()
}

// New returns an empty cache, and a function that closes it and waits for all that it has started.
func New(ctx context.Context, client *cluster.Client, spec *checks.Spec) (*Cache, func()) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	c := &Cache{
		Changed: make(chan struct{}, 1), Go: func(work func(context.Context)) { running.Go(func() { work(ctx) }) },
		client: client, namespace: spec.Namespace, everyChange: ptr.Deref(spec.StableFor, 0) > 0,
		feeds: map[kube.Query]*feed{}, polls: map[*poll]bool{}, schemas: map[kube.Kind]*schemaRead{},
		scopes: scopes{narrow: map[kube.Query]int{}}, kinds: resolver{known: checks.Kinds{}, rules: spec.Rules},
	}
	if spec.Release != "" { // its kinds will be needed, and need not wait for its record
		c.Go(func(ctx context.Context) { _, _ = client.Discovery(ctx, catalogAge) })
	}
	return c, func() {
		for _, f := range c.feeds {
			f.close()
		}
		cancel()
		running.Wait()
	}
}

// post hands a result to the cache's own goroutine.
func (c *Cache) post(apply func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.posts = append(c.posts, apply)
	cluster.Notify(c.Changed)
}

// Absorb takes in what has arrived, and touches the readers that it concerns. It calls moved for each
// object, with nil if that has gone, and judge wherever a state would otherwise be skipped.
func (c *Cache) Absorb(moved func(kube.Query, kube.Key, *status.Object), judge func()) {
	for _, f := range c.feeds {
		if f.subscription == nil {
			continue
		}
		changes, state := f.subscription.Drain()
		for i, change := range changes {
			if i > 0 && c.everyChange && f.state.Synced {
				judge()
			}
			moved(f.query, kube.KeyOf(change.Object), f.apply(change))
		}
		f.sync(state)
	}
	c.mu.Lock()
	posts := c.posts
	c.posts = nil
	c.mu.Unlock()
	for _, apply := range posts {
		if apply(); c.everyChange {
			judge()
		}
	}
}

// Objects returns what the cache holds of a query.
func (c *Cache) Objects(q kube.Query) map[kube.Key]*status.Object {
	return ptr.Deref(c.feeds[q], feed{}).objects
}

// Subscribe opens the streams that rules have asked for since the last call, closes those that none
// reads any longer, and looks up the kinds that are still wanted.
func (c *Cache) Subscribe(wanted checks.Kinds) {
	unserved := map[kube.Kind]bool{}
	for query, f := range c.feeds {
		switch {
		case len(f.readers) == 0:
			f.close()
			c.scopes.count(f, -1)
			delete(c.feeds, query)
		case f.subscription == nil:
			f.subscription = c.client.Subscribe(query, c.everyChange, c.Changed)
		case f.read().Is(kube.NotFound):
			unserved[query.Kind] = true
		}
	}
	c.kinds.wanted, c.kinds.unserved = wanted, unserved
	c.kinds.keepUp(c)
}

// source is a feed or a poll.
type source interface {
	// reread asks for a new read, unless the last word came after since.
	reread(since time.Time)
	rereading() bool
}

// sources returns what a reader's verdict rests on, or with nil what any verdict does.
func (c *Cache) sources(r *Reader) (all []source) {
	for _, f := range c.feeds {
		if r == nil || slices.ContainsFunc(r.reads, func(read read) bool { return read.feed == f }) {
			all = append(all, f)
		}
	}
	if r == nil {
		all = append(all, &c.kinds)
	}
	for p := range c.polls {
		if r == nil || r.poll == p {
			all = append(all, p)
		}
	}
	return all
}

// Reread asks again for whatever a reader, or with nil any reader, has not heard of after since.
func (c *Cache) Reread(r *Reader, since time.Time) {
	for _, s := range c.sources(r) {
		s.reread(since)
	}
	c.kinds.keepUp(c)
}

// Rereading reports whether any of that is unanswered.
func (c *Cache) Rereading(r *Reader) bool {
	return slices.ContainsFunc(c.sources(r), source.rereading)
}
