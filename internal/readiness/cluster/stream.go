package cluster

import (
	"context"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"terraform-provider-k8s/internal/readiness/kube"
)

// stream keeps the objects of one query current for all its subscribers. It lists, then watches, and
// lists again whenever the watch ends or a subscriber asks.
type stream struct {
	client *Client
	query  kube.Query
	access *Access
	stop   context.CancelFunc
	// relistRequested has one slot.
	relistRequested chan struct{}
	// idle is the timer that stops an index of owners after its last subscriber. Client.mu guards it.
	idle *time.Timer

	// storeMu guards changes to these. It is taken before mu.
	storeMu sync.Mutex
	store   map[kube.Key]*unstructured.Unstructured
	replay  replay

	// These belong to run, and to the watch that it starts between two lists.
	//
	// listedVersion is the resource version of the last list, and watchedVersion is how far the watch has come.
	listedVersion, watchedVersion string
	// watchRefused is the time of the last 403 or 405 on a watch.
	watchRefused time.Time

	// mu guards these, and the subscriptions.
	mu          sync.Mutex
	subscribers map[*Subscription]bool
	// state is that of the latest list. A subscriber to an index of owners starts from it.
	state     SyncState
	replaying bool
}

func newStream(client *Client, query kube.Query) *stream {
	resource := query.Kind.Resource + "." + query.Kind.Group
	return &stream{
		client:          client,
		query:           query,
		access:          client.NewAccess(resource, query.Namespace, query.Name),
		relistRequested: make(chan struct{}, 1),
		replay:          replay{awaited: map[kube.Key]Change{}},
		subscribers:     map[*Subscription]bool{},
	}
}

func (s *stream) run(ctx context.Context) {
	var backoff Backoff
	for ctx.Err() == nil {
		if err := s.list(ctx); err != nil {
			s.pauseAfterList(ctx, &backoff, err)
			continue
		}
		watchStarted := time.Now()
		relistRequested, err := s.watchUntilRelist(ctx)
		if relistRequested || time.Since(watchStarted) >= maxPause {
			backoff = Backoff{}
		}
		if !relistRequested {
			s.setLastEventTime(time.Time{})
			s.pauseAfterWatch(ctx, &backoff, err)
		}
	}
}

// pauseAfterList follows a list that failed. An optional query asks seldom, so that a narrow Role does
// not cause a flood of 403s.
func (s *stream) pauseAfterList(ctx context.Context, backoff *Backoff, err *kube.Error) {
	switch {
	case s.query.Optional && err.Refusal == kube.Unconfirmed:
		Sleep(ctx, refusalGrace)
	case s.query.Optional && err.Refusal == kube.Confirmed:
		select {
		case <-s.relistRequested:
		case <-ctx.Done():
		}
	default:
		backoff.Wait(ctx, err)
	}
}

// pauseAfterWatch follows a watch that has ended. A subscriber's request for a list ends the pause,
// unless the server asked for the pause.
func (s *stream) pauseAfterWatch(ctx context.Context, backoff *Backoff, err error) {
	if err != nil && kube.AsError(err).RetryAfter > 0 {
		backoff.Wait(ctx, err)
		return
	}
	select {
	case <-time.After(backoff.Next(err)):
	case <-s.relistRequested:
	case <-ctx.Done():
	}
}

// list reads the objects, and tells the subscribers what came of it.
func (s *stream) list(ctx context.Context) *kube.Error {
	requests := s.takeRequests()
	started := time.Now()
	list, err := s.fetch(ctx)
	// A starting server answers 404 for kinds that exist, so only a 404 after it is ready counts.
	if kube.Is(err, kube.NotFound) {
		err = s.client.Ready(ctx)
		if err == nil {
			list, err = s.fetch(ctx)
		}
	}
	reviewed := s.access.Review(ctx, err)
	if ctx.Err() != nil {
		return kube.AsError(ctx.Err())
	}

	s.storeMu.Lock()
	defer s.storeMu.Unlock()
	var changes, skipped []Change
	if reviewed == nil || reviewed.Fault == kube.NotFound {
		changes = s.replaceStore(list.objects)
		s.listedVersion = list.resourceVersion
		skipped = s.awaitReplay(changes)
	}
	s.publish(func(sub *Subscription) {
		if sub.everyChange {
			sub.enqueue(skipped...)
		} else {
			sub.enqueue(changes...)
		}
		// Any list will do for an index of owners. Others who joined after this list began have asked for their own.
		answered, wasWaiting := requests[sub]
		if wasWaiting || s.query.OwnedByCustomResource {
			sub.listEnded(started, reviewed)
			sub.state.Relisting = sub.requests != answered
		}
	})
	s.recordList(started, reviewed)
	return reviewed
}

// takeRequests returns how many lists each subscriber has asked for. The list that begins now answers them.
func (s *stream) takeRequests() map[*Subscription]int {
	s.mu.Lock()
	defer s.mu.Unlock()
	select {
	case <-s.relistRequested:
	default:
	}
	requests := make(map[*Subscription]int, len(s.subscribers))
	for sub := range s.subscribers {
		requests[sub] = sub.requests
	}
	return requests
}

func (s *stream) recordList(started time.Time, err *kube.Error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.state.recordList(started, err)
}

// setLastEventTime takes the zero time when the watch goes down.
func (s *stream) setLastEventTime(at time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.state.LastEventTime = at
	for sub := range s.subscribers {
		sub.state.LastEventTime = at
		sub.notify()
	}
}

// replaceStore makes a list the store, and returns how it differs from what was there.
func (s *stream) replaceStore(objects []*unstructured.Unstructured) []Change {
	var changes []Change
	next := make(map[kube.Key]*unstructured.Unstructured, len(objects))
	for _, obj := range objects {
		if obj == nil {
			continue
		}
		key := kube.KeyOf(obj)
		if known := s.store[key]; sameVersion(known, obj) {
			next[key] = known
			continue
		}
		next[key] = obj
		changes = append(changes, Change{Object: obj})
	}
	for key, obj := range s.store {
		if next[key] == nil {
			changes = append(changes, Change{Object: obj, Deleted: true})
		}
	}
	s.store = next
	return changes
}

// publish calls update for each subscriber, and then notifies it. The caller holds storeMu.
func (s *stream) publish(update func(*Subscription)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.replaying = len(s.replay.awaited) > 0
	for sub := range s.subscribers {
		update(sub)
		sub.notify()
	}
}
