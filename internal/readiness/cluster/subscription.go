package cluster

import (
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"terraform-provider-k8s/internal/readiness/kube"
)

// Change is one object as it now is, or as it last was. Objects are shared and must not be modified.
type Change struct {
	Object  *unstructured.Unstructured
	Deleted bool
	// Skipped is set, for a subscriber that wants every change, if versions before this one were not seen.
	Skipped bool
}

// SyncState says how far a subscriber can trust what it has been given.
type SyncState struct {
	// Synced is set once a consistent read, begun after Subscribe, has been delivered.
	Synced bool
	// Refreshing is set from Subscribe or Refresh until a read begun after it has ended.
	Refreshing bool
	// Err is why the latest read failed. NotFound means that the kind is not served.
	Err *kube.Error
	// Heard is when the server last said anything. It is zero while the watch is down.
	Heard time.Time
}

// Subscription is one gate's view of a shared stream. Changes queue up for it, so a slow gate
// blocks nobody and misses nothing.
type Subscription struct {
	stream      *stream
	signal      chan<- struct{}
	everyChange bool

	// The stream's mutex guards the rest.
	queue []Change
	state SyncState
	// asked counts the reads that it has asked for.
	asked int
	// since is the resource version of its first read. What was deleted before is not its business.
	since string
}

// Refresh asks for a consistent read that begins after this call.
func (sub *Subscription) Refresh() {
	sub.stream.mu.Lock()
	defer sub.stream.mu.Unlock()
	sub.asked++
	sub.state.Refreshing = true
	Notify(sub.stream.kick)
}

// Drain returns the changes since the last call, in order, and the state after them.
func (sub *Subscription) Drain() ([]Change, SyncState) {
	sub.stream.mu.Lock()
	defer sub.stream.mu.Unlock()
	changes := sub.queue
	sub.queue = nil
	state := sub.state
	state.Refreshing = state.Refreshing || sub.everyChange && sub.stream.replaying
	return changes, state
}

// offer queues changes if they are wanted and its first read has been delivered.
func (sub *Subscription) offer(wanted bool, changes ...Change) {
	if wanted && sub.state.Synced {
		sub.queue = append(sub.queue, changes...)
	}
}

// Close ends the subscription, and the stream if it was the last.
func (sub *Subscription) Close() {
	s := sub.stream
	s.client.mu.Lock()
	defer s.client.mu.Unlock()
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.subscribers[sub] {
		return
	}
	delete(s.subscribers, sub)
	if len(s.subscribers) == 0 {
		delete(s.client.streams, s.query)
		s.stop()
	}
}

// Notify sends on a channel of one slot, without blocking.
func Notify(signal chan<- struct{}) {
	select {
	case signal <- struct{}{}:
	default:
	}
}
