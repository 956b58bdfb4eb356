package cluster

import (
	"context"
	"sync/atomic"
	"time"

	"terraform-provider-k8s/internal/readiness/kube"
)

// sharedRead is the latest read of one document.
type sharedRead[T any] struct {
	// lock is held by the one caller that is fetching. It is a channel so that a caller can give up.
	lock chan struct{}
	// started counts the fetches that have begun.
	started atomic.Int64

	value T
	err   error
	// fetchNumber and fetchBegan say which fetch gave value.
	fetchNumber int64
	fetchBegan  time.Time
}

// shared lets callers share a document without any of them getting an old one. Each caller gets the
// result of a read that began after it asked, or of one that succeeded less than maxAge ago.
func shared[T any](ctx context.Context, c *Client, key string, maxAge time.Duration, fetch func() (T, error)) (T, error) {
	entry, _ := c.documents.LoadOrStore(key, &sharedRead[T]{lock: make(chan struct{}, 1)})
	read := entry.(*sharedRead[T])
	startedBefore := read.started.Load()
	select {
	case read.lock <- struct{}{}:
		defer func() { <-read.lock }()
	case <-ctx.Done():
		var none T
		return none, &kube.Error{Message: c.Silence()}
	}
	beganAfterAsking := read.fetchNumber > startedBefore
	recentSuccess := read.err == nil && time.Since(read.fetchBegan) < maxAge
	if beganAfterAsking || recentSuccess {
		return read.value, read.err
	}

	number := read.started.Add(1)
	began := time.Now()
	value, err := fetch()
	// A fetch that its caller gave up on is no answer for the others.
	if ctx.Err() == nil {
		read.value = value
		read.err = err
		read.fetchNumber = number
		read.fetchBegan = began
	}
	return value, err
}
