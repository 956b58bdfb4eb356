package live

import (
	"context"
	"time"

	"terraform-provider-k8s/internal/readiness/cluster"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/status"
)

// poll repeats a call in the background until it is ready, and again when asked.
type poll struct {
	call  status.Call
	stop  chan struct{}
	again chan int

	verdict status.Result
	read    status.Read
	heard   time.Time
	// asked counts the requests for another call, and answered is the last that was met.
	asked, answered int
}

// Call is as in status.View. A rule has one call at a time.
func (r *Reader) Call(call status.Call) (status.Result, status.Read) {
	if r.poll == nil || r.poll.call != call {
		r.stopPoll()
		p := &poll{call: call, stop: make(chan struct{}), again: make(chan int, 1)}
		r.poll, r.polls[p] = p, true
		r.Go(func(ctx context.Context) { p.run(ctx, r) })
	}
	return r.poll.verdict, r.poll.read
}

func (r *Reader) stopPoll() {
	if r.poll != nil {
		close(r.poll.stop)
		delete(r.polls, r.poll)
		r.poll = nil
	}
}

func (p *poll) run(ctx context.Context, r *Reader) {
	var backoff cluster.Backoff
	for request := 0; ; {
		v, err := send(ctx, r.client, p.call)
		answered := request
		r.post(func() {
			p.verdict, p.read, p.heard, p.answered = v, status.Read{Synced: true, Err: kube.AsError(err)}, time.Now(), answered
			r.Touch()
		})
		var retry <-chan time.Time
		if v.State != status.Ready || err != nil || r.everyChange { // with stable_for it must be seen to stay ready
			pause := backoff.Next(err)
			if _, ok := p.call.(*status.HTTPCheck); ok {
				pause = max(pause, httpPeriod)
			}
			retry = time.After(pause)
		}
		select {
		case request = <-p.again:
		case <-retry:
		case <-p.stop:
			return
		case <-ctx.Done():
			return
		}
	}
}

func send(ctx context.Context, client *cluster.Client, call status.Call) (status.Result, error) {
	switch call := call.(type) {
	case status.DryRun:
		_, err := client.Do(ctx, call.Request())
		return call.Judge(kube.AsError(err))
	case *status.HTTPCheck:
		return get(ctx, client, call)
	}
	return call.(*status.Probe).Check(ctx)
}

func (p *poll) reread(since time.Time) {
	if p.read.OK() && !p.rereading() && !p.heard.After(since) {
		p.asked++
		p.again <- p.asked // the last request has been answered, so the slot is free
	}
}

func (p *poll) rereading() bool { return p.answered != p.asked }
