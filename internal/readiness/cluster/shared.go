package cluster

import (
	"context"
	"sync/atomic"
	"time"

	"terraform-provider-k8s/internal/readiness/kube"
)

// sharedRead is the latest read of one document.
type sharedRead[T any] struct {
	// turn is held by the one caller that is fetching. The others then use what it fetched.
	turn    chan struct{}
	started atomic.Int64

	value T
	err   error
	fetch int64 // which of the started fetches gave value
	at    time.Time
}

// shared lets callers share a document without any getting an old one. Each is answered by a read
// that began after it asked, or by one that succeeded less than maxAge ago.
func shared[T any](ctx context.Context, c *Client, key string, maxAge time.Duration, fetch func() (T, error)) (none T, _ error) {
	entry, _ := c.documents.LoadOrStore(key, &sharedRead[T]{turn: make(chan struct{}, 1)})
	d := entry.(*sharedRead[T])
	before := d.started.Load()
	select {
	case d.turn <- struct{}{}:
		defer func() { <-d.turn }()
	case <-ctx.Done():
		return none, &kube.Error{Message: c.Silence()}
	}
	if d.fetch > before || d.err == nil && time.Since(d.at) < maxAge {
		return d.value, d.err
	}
	number, at := d.started.Add(1), time.Now()
	value, err := fetch()
	if ctx.Err() == nil { // one caller's giving up is no answer for the others
		d.value, d.err, d.fetch, d.at = value, err, number, at
	}
	return value, err
}
