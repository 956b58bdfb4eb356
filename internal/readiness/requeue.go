package readiness

import (
	"container/heap"
	"time"
)

// requeue is a time at which a check must be evaluated again, though nothing has changed.
type requeue struct {
	at    time.Time
	check *check
}

// isCancelled reports whether the check has asked for another time since.
func (r requeue) isCancelled() bool { return !r.check.decision.RequeueAt.Equal(r.at) }

// requeueHeap implements heap.Interface, with the earliest time first.
type requeueHeap []requeue

func (h requeueHeap) Len() int           { return len(h) }
func (h requeueHeap) Less(i, j int) bool { return h[i].at.Before(h[j].at) }
func (h requeueHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *requeueHeap) Push(item any)     { *h = append(*h, item.(requeue)) }

func (h *requeueHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

func (t *tracker) requeueAt(c *check, at time.Time) {
	heap.Push(&t.requeues, requeue{at: at, check: c})
}

// nextRequeue returns zero if no check is waiting for a time.
func (t *tracker) nextRequeue() time.Time {
	for len(t.requeues) > 0 {
		if next := t.requeues[0]; !next.isCancelled() {
			return next.at
		}
		heap.Pop(&t.requeues)
	}
	return time.Time{}
}

// enqueueDue enqueues the checks whose time has come, and reports whether there were any.
func (t *tracker) enqueueDue() bool {
	anyDue := false
	for {
		at := t.nextRequeue()
		if at.IsZero() || at.After(t.now) {
			return anyDue
		}
		heap.Pop(&t.requeues).(requeue).check.Enqueue()
		anyDue = true
	}
}
