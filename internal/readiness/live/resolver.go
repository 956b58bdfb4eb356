package live

import (
	"context"
	"maps"
	"slices"
	"time"

	"terraform-provider-k8s/internal/readiness/checks"
	"terraform-provider-k8s/internal/readiness/cluster"
	"terraform-provider-k8s/internal/readiness/kube"
)

// catalogAge is how old a shared discovery document may be for a kind found in it to be believed.
const catalogAge = 10 * time.Second

// resolver looks kinds up. Discovery cannot be watched, so it polls while any is unresolved.
type resolver struct {
	known checks.Kinds
	moved bool
	rules []checks.Target
	// wanted holds the kinds of the plan, and unserved those of them whose streams get a 404.
	wanted   checks.Kinds
	unserved map[kube.Kind]bool
	// A kind that has gone is not polled, so it is looked for again before a verdict rests on that.
	// heard is when the last look for such kinds began, and doubted is set until the next one ends.
	heard   time.Time
	doubted bool
	// asked is set after the first look, which alone may use a shared document.
	asked, running bool
	backoff        cluster.Backoff
	lastErr        error
}

// Kinds returns what discovery has said, and whether that has changed since the last call.
func (c *Cache) Kinds() (known checks.Kinds, moved bool) {
	moved, c.kinds.moved = c.kinds.moved, false
	return c.kinds.known, moved
}

// keepUp starts a look at discovery if one is needed and none is under way.
func (r *resolver) keepUp(c *Cache) {
	open := maps.Clone(r.wanted)
	maps.DeleteFunc(open, func(_ checks.KindRef, known checks.Resolution) bool {
		return known.Gone() && !r.doubted || known.Found && !r.unserved[known.Kind]
	})
	if len(open) == 0 {
		r.backoff, r.doubted = cluster.Backoff{}, false
	}
	if len(open) == 0 || r.running {
		return
	}
	fresh, doubted, pause := r.asked, r.doubted, time.Duration(0)
	complete := doubted || !r.anyGone()
	if fresh && !doubted {
		pause = r.backoff.Next(r.lastErr)
	}
	r.asked, r.running = true, true
	c.Go(func(ctx context.Context) {
		if !cluster.Sleep(ctx, pause) {
			return
		}
		began := time.Now()
		err := resolve(ctx, c.client, open, r.rules, c.namespace, fresh)
		c.post(func() {
			if r.running, r.lastErr, r.doubted = false, err, r.doubted && !doubted; complete {
				r.heard = began
			}
			for ref, result := range open {
				r.moved, r.known[ref] = r.moved || r.known.Of(ref) != result, result
			}
		})
	})
}

func (r *resolver) anyGone() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(r.wanted)), checks.Resolution.Gone)
}

func (r *resolver) reread(since time.Time) {
	r.doubted = r.doubted || !r.heard.After(since) && r.anyGone()
}
func (r *resolver) rereading() bool { return r.doubted }

// resolve updates each resolution in place, and returns the error that kept it from looking. Absence
// from the document counts only if it is fresh, which is read for this look.
func resolve(ctx context.Context, client *cluster.Client, open checks.Kinds, rules []checks.Target, namespace string, fresh bool) (err error) {
	maxAge := catalogAge
	if fresh {
		maxAge = 0
		if slices.ContainsFunc(slices.Collect(maps.Keys(open)), func(ref checks.KindRef) bool { return ref.Absent }) {
			err = client.Ready(ctx)
		}
	}
	var catalog *kube.Discovery
	if err == nil {
		catalog, err = client.Discovery(ctx, maxAge)
	}
	for ref, before := range open {
		if err != nil {
			open[ref] = before.Failed(err)
			continue
		}
		r := checks.Resolve(catalog, ref, before).WithRule(catalog, rules)
		if fresh && r.Gone() {
			if err := client.Unserved(ctx, r.Kind, namespace); err != nil {
				r = r.Failed(err)
			}
		}
		if fresh || r.Found && (ref.APIVersion == "" || r.Kind.APIVersion() == ref.APIVersion) {
			open[ref] = r
		}
	}
	return err
}
