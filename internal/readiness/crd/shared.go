package crd

import (
	"sync"
	"sync/atomic"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// sharedReads lets callers share a document of a group version without any of them getting an old
// one: each is answered by a read that began after it asked. The zero value is ready for use.
type sharedReads[T any] struct {
	documents sync.Map
}

type sharedRead[T any] struct {
	started atomic.Int64

	mu    sync.Mutex
	value T
	err   error
}

func (s *sharedReads[T]) read(gv schema.GroupVersion, fetch func() (T, error)) (T, error) {
	entry, _ := s.documents.LoadOrStore(gv, &sharedRead[T]{})
	d := entry.(*sharedRead[T])
	before := d.started.Load()
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.started.Load() == before {
		d.started.Add(1)
		d.value, d.err = fetch()
	}
	return d.value, d.err
}
