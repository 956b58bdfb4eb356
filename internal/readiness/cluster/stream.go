package cluster

import (
	"context"
	"net/http"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/resourceversion"

	"terraform-provider-k8s/internal/readiness/kube"
)

// stream lists, then watches, and lists again whenever the watch ends or a subscriber asks.
type stream struct {
	client *Client
	query  kube.Query
	stop   context.CancelFunc
	kick   chan struct{}

	// These belong to the goroutine that runs the stream, which takes turns with its watch.
	turn  sync.Mutex
	store map[kube.Key]*unstructured.Unstructured
	// listed is the resource version of the last list, and watched is how far the watch has come.
	listed, watched string
	// behind holds the listed changes that the watch has yet to replay. Up to replayed, none is awaited.
	behind   map[kube.Key]Change
	replayed string
	caughtUp chan struct{}
	// watchRefused is when a watch last was.
	watchRefused time.Time

	mu          sync.Mutex
	subscribers map[*Subscription]bool
	replaying   bool
}

func (s *stream) run(ctx context.Context) {
	var backoff Backoff
	for {
		if err := s.read(ctx); err != nil {
			if !backoff.Wait(ctx, err) {
				return
			}
			continue
		}
		began := time.Now()
		kicked, err := s.follow(ctx)
		if kicked || time.Since(began) >= maxPause {
			backoff = Backoff{}
		}
		if !kicked {
			s.publish(nil, func(sub *Subscription) { sub.state.Heard = time.Time{} })
			s.pause(ctx, backoff.Next(err), err)
		}
		if ctx.Err() != nil {
			return
		}
	}
}

// pause follows a watch that has ended. A subscriber that asks for a read ends it, unless the server asked for it.
func (s *stream) pause(ctx context.Context, length time.Duration, err error) {
	kick := s.kick
	if err != nil && kube.AsError(err).RetryAfter > 0 {
		kick = nil
	}
	select {
	case <-time.After(length):
	case <-kick:
	case <-ctx.Done():
	}
}

// read lists, and tells the subscribers what came of it.
func (s *stream) read(ctx context.Context) error {
	s.mu.Lock()
	select {
	case <-s.kick:
	default:
	}
	asked := make(map[*Subscription]int, len(s.subscribers))
	for sub := range s.subscribers {
		asked[sub] = sub.asked
	}
	s.mu.Unlock()

	objects, version, err := s.fetch(ctx)
	if kube.Is(err, kube.NotFound) {
		// A starting server says 404 of kinds that exist, so only a 404 after it is ready counts.
		if err = s.client.Ready(ctx); err == nil {
			objects, version, err = s.fetch(ctx)
		}
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	var changes, skipped []Change
	if err == nil || kube.Is(err, kube.NotFound) {
		changes, s.listed = s.replace(objects), version
		skipped = s.withhold(changes)
	}
	s.publish(nil, func(sub *Subscription) {
		sub.offer(!sub.everyChange, changes...)
		sub.offer(sub.everyChange, skipped...)
		count, waited := asked[sub]
		if !waited {
			return // it joined after this read began, and has asked for its own
		}
		sub.state.Err, sub.state.Refreshing = kube.AsError(err), sub.asked != count
		if err != nil {
			return
		}
		sub.state.Heard = time.Now()
		if !sub.state.Synced {
			sub.state.Synced, sub.since = true, version
			for _, obj := range s.store {
				sub.queue = append(sub.queue, Change{Object: obj})
			}
		}
	})
	return err
}

func (s *stream) fetch(ctx context.Context) ([]*unstructured.Unstructured, string, error) {
	objects, version, err := s.client.list(ctx, s.query)
	if s.query.Name != "" && !s.query.Table && (kube.Is(err, kube.Forbidden) || err != nil && kube.AsError(err).Status.Code == http.StatusMethodNotAllowed) {
		// With no resource version there is no watch, so the object is polled.
		obj, err := s.client.Get(ctx, s.query.Kind, kube.Key{Namespace: s.query.Namespace, Name: s.query.Name})
		return []*unstructured.Unstructured{obj}, "", err
	}
	if err != nil {
		return nil, "", err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelReads)
	for i, obj := range objects {
		if needsBody(s.query, obj) {
			group.Go(func() (err error) {
				objects[i], err = s.body(ctx, obj)
				return err
			})
		}
	}
	return objects, version, group.Wait()
}

// body returns the whole of an object that came as metadata, or nil if it has gone since.
func (s *stream) body(ctx context.Context, metadata *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	key := kube.KeyOf(metadata)
	if known := s.store[key]; sameVersion(known, metadata) {
		return known, nil
	}
	return s.client.Get(ctx, s.query.Kind, key)
}

func sameVersion(a, b *unstructured.Unstructured) bool {
	return a != nil && a.GetUID() == b.GetUID() && a.GetResourceVersion() == b.GetResourceVersion() && a.GetResourceVersion() != ""
}

// replace makes a list the store, and returns how it differs from what was there.
func (s *stream) replace(objects []*unstructured.Unstructured) (changes []Change) {
	next := make(map[kube.Key]*unstructured.Unstructured, len(objects))
	for _, obj := range objects {
		if obj == nil {
			continue
		}
		key := kube.KeyOf(obj)
		if known := s.store[key]; sameVersion(known, obj) {
			obj = known
		} else {
			changes = append(changes, Change{Object: obj})
		}
		next[key] = obj
	}
	for key, obj := range s.store {
		if next[key] == nil {
			changes = append(changes, Change{Object: obj, Deleted: true})
		}
	}
	s.store = next
	return changes
}

// publish queues changes for the subscribers that are synced, then lets update see every subscriber.
func (s *stream) publish(changes []Change, update func(*Subscription)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.replaying = len(s.behind) > 0
	for sub := range s.subscribers {
		sub.offer(true, changes...)
		update(sub)
		Notify(sub.signal)
	}
}

// atOrBefore orders two resource versions. It is false of those that cannot be ordered, as an
// extension API server's may not be.
func atOrBefore(a, b string) bool {
	order, err := resourceversion.CompareResourceVersion(a, b)
	return err == nil && order <= 0
}

// polling reports whether a watch was refused so lately that it is not worth asking again yet.
func (s *stream) polling() bool { return time.Since(s.watchRefused) < rewatchPeriod }

// wantsEveryChange reports whether any subscriber does.
func (s *stream) wantsEveryChange() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	for sub := range s.subscribers {
		if sub.everyChange {
			return true
		}
	}
	return false
}
