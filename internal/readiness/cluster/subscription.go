package cluster

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Change is one object as it now is, or as it last was. Objects are shared and must not be modified.
type Change struct {
	Object  *unstructured.Unstructured
	Deleted bool
}

// Standing says how far a subscriber can trust what it has been given.
type Standing struct {
	// Synced is set once a consistent read, begun after Subscribe, has been delivered.
	Synced bool
	// Refreshing is set from Subscribe or Refresh until a read begun after it has ended.
	Refreshing bool
	// Err is why the latest read failed. NotFound means that the kind is not served.
	Err *Error
	// Heard is when the server last said anything. It is zero while the watch is down.
	Heard time.Time
}

// Subscription is one gate's view of a shared stream. Changes queue up for it, so a slow gate
// blocks nobody and misses nothing.
type Subscription struct {
	stream *stream
	signal chan<- struct{}

	// The stream's mutex guards the rest.
	queue    []Change
	standing Standing
	// asked counts the reads that it has asked for.
	asked int
	// since is the resource version of its first read. What was deleted before is not its business.
	since uint64
}

// Subscribe follows a query until Close. Whenever there is something to Drain, it sends on signal
// without blocking, so signal needs one slot.
func (c *Client) Subscribe(q Query, signal chan<- struct{}) *Subscription {
	c.mu.Lock()
	defer c.mu.Unlock()
	s, running := c.streams[q]
	if !running {
		s = &stream{client: c, query: q, kick: make(chan struct{}, 1), subscribers: map[*Subscription]bool{}}
		c.streams[q] = s
	}
	sub := &Subscription{stream: s, signal: signal}
	s.mu.Lock()
	s.subscribers[sub] = true
	s.mu.Unlock()
	sub.Refresh()
	if !running {
		// No one gate's context owns a stream: it lasts until its last subscriber leaves.
		var ctx context.Context
		ctx, s.stop = context.WithCancel(context.Background())
		go s.run(ctx)
	}
	return sub
}

// Refresh asks for a consistent read that begins after this call.
func (sub *Subscription) Refresh() {
	sub.stream.mu.Lock()
	defer sub.stream.mu.Unlock()
	sub.asked++
	sub.standing.Refreshing = true
	notify(sub.stream.kick)
}

// Drain returns the changes since the last call, in order, and the standing after them.
func (sub *Subscription) Drain() ([]Change, Standing) {
	sub.stream.mu.Lock()
	defer sub.stream.mu.Unlock()
	changes := sub.queue
	sub.queue = nil
	return changes, sub.standing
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

func notify(signal chan<- struct{}) {
	select {
	case signal <- struct{}{}:
	default:
	}
}
