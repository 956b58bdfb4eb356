package readiness

import (
	"container/heap"
	"time"
)

// alarms holds the times at which subjects must be judged again though nothing has changed.
type alarms []alarm

type alarm struct {
	at      time.Time
	subject *subject
}

// live is false once the subject has asked for another time. Such alarms are dropped when reached.
func (a alarm) live() bool { return a.subject.wake.Equal(a.at) && !a.subject.dropped }

func (a *alarms) set(s *subject, at time.Time) {
	if !at.Equal(s.wake) && !at.IsZero() {
		heap.Push(a, alarm{at, s})
	}
	s.wake = at
}

// ring wakes the subjects whose time has come, and reports whether there were any.
func (a *alarms) ring(now time.Time, wake func(...*subject)) (rang bool) {
	for at := a.next(); !at.IsZero() && !at.After(now); at = a.next() {
		s := (*a)[0].subject
		heap.Pop(a)
		s.wake, rang = time.Time{}, true
		wake(s)
	}
	return rang
}

func (a *alarms) next() time.Time {
	for len(*a) > 0 {
		if (*a)[0].live() {
			return (*a)[0].at
		}
		heap.Pop(a)
	}
	return time.Time{}
}

func (a *alarms) Len() int           { return len(*a) }
func (a *alarms) Less(i, j int) bool { return (*a)[i].at.Before((*a)[j].at) }
func (a *alarms) Swap(i, j int)      { (*a)[i], (*a)[j] = (*a)[j], (*a)[i] }
func (a *alarms) Push(x any)         { *a = append(*a, x.(alarm)) } // only set pushes
func (a *alarms) Pop() any {
	*a = (*a)[:len(*a)-1]
	return nil
}
