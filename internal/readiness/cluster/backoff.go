package cluster

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"terraform-provider-k8s/internal/readiness/kube"
)

// Backoff paces retries. It never pauses for more than a second, so that a wait goes on promptly
// when a fault heals, unless a 429 asked for longer. The zero value is ready for use.
type Backoff struct{ steps wait.Backoff }

const maxPause = time.Second

// Next returns the pause after an attempt that ended with err, which may be nil.
func (b *Backoff) Next(err error) time.Duration {
	if b.steps.Cap == 0 {
		b.steps = wait.Backoff{Duration: 20 * time.Millisecond, Factor: 2, Jitter: 0.25, Steps: 10, Cap: maxPause * 4 / 5}
	}
	pause := b.steps.Step()
	if err != nil {
		return max(pause, kube.AsError(err).RetryAfter)
	}
	return pause
}

// Wait sleeps for the next pause, and reports whether ctx is still live.
func (b *Backoff) Wait(ctx context.Context, err error) bool {
	return Sleep(ctx, b.Next(err))
}

// Sleep pauses, and reports whether ctx is still live.
func Sleep(ctx context.Context, pause time.Duration) bool {
	timer := time.NewTimer(pause)
	defer timer.Stop()
	select {
	case <-timer.C:
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

// Retry calls try until it succeeds, fails for good, or ctx ends, and returns its last real error.
// A transient fault is always retried, and a fault of credentials or permissions for as long as window.
func Retry(ctx context.Context, window time.Duration, try func() error) error {
	var backoff Backoff
	var firstAccessFault time.Time
	var lastErr error
	for {
		err := try()
		if err == nil {
			return nil
		}
		if ctx.Err() != nil && lastErr != nil {
			// This attempt was cut short, so the one before says more.
			return lastErr
		}
		lastErr = err

		fault := kube.AsError(err)
		switch {
		case !fault.Access():
			if fault.Fault != kube.Transient {
				return err
			}
		case firstAccessFault.IsZero():
			firstAccessFault = time.Now()
		case time.Since(firstAccessFault) >= window:
			return err
		}
		if !backoff.Wait(ctx, err) {
			return err
		}
	}
}
