package cluster

import (
	"context"
	"math/rand/v2"
	"time"
)

// Backoff paces retries. It never pauses for more than a second, so that a wait goes on promptly
// when a fault heals, unless a 429 asked for longer. The zero value is ready for use.
type Backoff struct {
	step time.Duration
}

const (
	firstPause = 25 * time.Millisecond
	maxPause   = time.Second
)

// Next returns the pause after an attempt that ended with err, which may be nil.
func (b *Backoff) Next(err error) time.Duration {
	b.step = min(max(2*b.step, firstPause), maxPause)
	pause := b.step - rand.N(b.step/4) // jitter
	if err != nil {
		return max(pause, AsError(err).RetryAfter)
	}
	return pause
}

// Wait sleeps for the next pause, and reports whether ctx is still live.
func (b *Backoff) Wait(ctx context.Context, err error) bool {
	return sleep(ctx, b.Next(err), nil)
}

func sleep(ctx context.Context, pause time.Duration, wake <-chan struct{}) bool {
	timer := time.NewTimer(pause)
	defer timer.Stop()
	select {
	case <-timer.C:
	case <-wake:
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

// Retry calls try until it succeeds, fails for good, or ctx ends, and returns its last real error.
// Transient faults are ridden out, and faults of access for as long as window.
func Retry(ctx context.Context, window time.Duration, try func() error) error {
	var (
		backoff Backoff
		refused time.Time
		last    error
	)
	for {
		err := try()
		if err == nil {
			return nil
		}
		if ctx.Err() != nil && last != nil {
			return last
		}
		last = err
		switch e := AsError(err); {
		case e.Access() && refused.IsZero():
			refused = time.Now()
		case e.Access() && time.Since(refused) >= window, !e.Access() && e.Fault != Transient:
			return err
		}
		if !backoff.Wait(ctx, err) {
			return err
		}
	}
}
