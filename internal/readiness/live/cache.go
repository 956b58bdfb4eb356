// Package live owns one wait's view of the cluster: its copies of shared streams, which rule read
// what, how fresh that is, and how narrowly to ask. One goroutine uses a Cache and its Readers.
package live

import (
	"context"
	"sync"
	"time"

	"terraform-provider-k8s/internal/readiness/checks"
	"terraform-provider-k8s/internal/readiness/cluster"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/status"
)

// Cache holds all that a wait's rules have asked for, and nothing that they no longer ask for.
type Cache struct {
	// Changed receives whenever there is something for ProcessEvents to do.
	Changed chan struct{}

	ctx     context.Context
	cancel  context.CancelFunc
	running sync.WaitGroup
	client  *cluster.Client
	// everyChange is set when no state may be skipped, however short it was.
	everyChange bool

	// sources is keyed by what a source reads: a kube.Query for a store, and so on.
	sources map[any]source
	// unsynced holds the sources that have gained their first reader, or lost their last, since Sync.
	unsynced []source
	scopes   scopes
	resolver resolver

	// mu guards queue, to which other goroutines add.
	mu    sync.Mutex
	queue []func(Handler)
}

// source is anything that a rule reads: a store, an index of owners or a poll.
type source interface {
	index() *readerIndex
	start()
	stop()
	// requestRelist asks for a new read, unless the source is known to have been current after since.
	requestRelist(since time.Time)
	isRelisting() bool
}

// Handler is told what ProcessEvents finds.
type Handler interface {
	// ObjectChanged is called for each change in a store. obj is nil if the object has gone.
	ObjectChanged(query kube.Query, key kube.Key, obj *status.Object)
	// EvaluateQueued is called wherever a state would otherwise be skipped, if the wait must see every state.
	EvaluateQueued()
}

// New returns an empty cache. The caller must Close it.
func New(ctx context.Context, client *cluster.Client, spec *checks.Spec) *Cache {
	c := &Cache{
		Changed:     make(chan struct{}, 1),
		client:      client,
		everyChange: spec.StableFor != nil && *spec.StableFor > 0,
		sources:     map[any]source{},
		scopes:      newScopes(),
	}
	c.ctx, c.cancel = context.WithCancel(ctx)
	c.resolver = resolver{cache: c, spec: spec, known: checks.Kinds{}, unserved: map[kube.Kind]int{}}
	if spec.Release != "" {
		// The release's kinds will be needed, and need not wait for its record. The resolver reports any error.
		c.Go(func(ctx context.Context) { _, _ = client.Discovery(ctx, discoveryMaxAge) })
	}
	return c
}

// Close stops every source, and waits for all that Go has started.
func (c *Cache) Close() {
	for _, s := range c.sources {
		if s.index().started {
			s.stop()
		}
	}
	c.cancel()
	c.running.Wait()
}

// Go runs a function in the background. Its context ends with the wait.
func (c *Cache) Go(work func(context.Context)) {
	c.running.Go(func() { work(c.ctx) })
}

// enqueue hands work to the goroutine of the wait, which does it in ProcessEvents.
func (c *Cache) enqueue(work func(Handler)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.queue = append(c.queue, work)
	cluster.Notify(c.Changed)
}

// ProcessEvents takes in what has arrived, and enqueues the readers that it concerns.
func (c *Cache) ProcessEvents(handler Handler) {
	c.mu.Lock()
	queue := c.queue
	c.queue = nil
	c.mu.Unlock()
	for _, work := range queue {
		work(handler)
	}
}

// sourceFor returns the source under a key, and creates it if there is none. Sync starts it.
func sourceFor[S source](c *Cache, key any, create func() S) S {
	if existing, found := c.sources[key]; found {
		return existing.(S)
	}
	created := create()
	created.index().key = key
	c.sources[key] = created
	c.unsynced = append(c.unsynced, created)
	return created
}

// Sync starts the sources that rules have asked for since the last call, stops those that no rule
// reads any longer, and looks up the kinds that are still wanted.
func (c *Cache) Sync(wanted checks.Kinds) {
	for _, s := range c.unsynced {
		index := s.index()
		switch {
		case index.removed:
		case len(index.readers) == 0 && !index.permanent:
			c.remove(s)
		case !index.started:
			index.started = true
			s.start()
		}
	}
	c.unsynced = nil
	c.resolver.wanted = wanted
	c.resolver.startIfNeeded()
}

func (c *Cache) remove(s source) {
	index := s.index()
	index.removed = true
	delete(c.sources, index.key)
	if index.started {
		s.stop()
	}
	if removed, isStore := s.(*store); isStore {
		c.scopes.forget(removed)
	}
}

// Objects returns what the cache holds of a query. The result must not be modified.
func (c *Cache) Objects(q kube.Query) map[kube.Key]*status.Object {
	if s, found := c.sources[q].(*store); found {
		return s.objects
	}
	return nil
}

// Evidence is what a verdict rests on.
type Evidence interface {
	// RequestRelist reads again whatever is not known to have been current after since.
	RequestRelist(since time.Time)
	// IsRelisting reports whether any of those reads is unanswered.
	IsRelisting() bool
}

// RequestRelist implements Evidence, for a verdict that rests on every check.
func (c *Cache) RequestRelist(since time.Time) {
	for _, s := range c.sources {
		s.requestRelist(since)
	}
	c.resolver.requestRecheck(since)
}

// IsRelisting implements Evidence.
func (c *Cache) IsRelisting() bool {
	for _, s := range c.sources {
		if s.isRelisting() {
			return true
		}
	}
	return c.resolver.recheckPending
}

// ConfirmOwnerIndexes lists again each index of owners that may be older than an owner. Every other
// source starts from a read of this wait's own, so a single look needs no more than this.
func (c *Cache) ConfirmOwnerIndexes(since time.Time) {
	for _, s := range c.sources {
		if index, isIndex := s.(*ownerIndex); isIndex {
			index.requestRelist(since)
		}
	}
}
