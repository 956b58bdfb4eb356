package cluster

import (
	"sync"
	"testing"
)

func TestASharedReadNeverBeganBeforeItWasAskedFor(t *testing.T) {
	var (
		client  Client
		mu      sync.Mutex
		version int
		callers sync.WaitGroup
	)
	bump := func(by int) int {
		mu.Lock()
		defer mu.Unlock()
		version += by
		return version
	}
	for range 200 {
		callers.Go(func() {
			written := bump(1)
			if got, _ := shared(t.Context(), &client, "key", 0, func() (int, error) { return bump(0), nil }); got < written {
				t.Errorf("read version %d after writing %d", got, written)
			}
		})
	}
	callers.Wait()
}
