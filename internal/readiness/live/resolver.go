package live

import (
	"context"
	"maps"
	"slices"
	"time"

	"terraform-provider-k8s/internal/readiness/cluster"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/plan"
)

// catalogAge is how old a shared discovery document may be for a kind found in it to be believed.
const catalogAge = 10 * time.Second

// resolver looks kinds up. Discovery cannot be watched, so it polls while any is unresolved.
type resolver struct {
	known plan.Kinds
	moved bool
	// asked is set after the first look, which alone may use a shared document.
	asked, running bool
	backoff        cluster.Backoff
	lastErr        error
}

// Kinds returns what discovery has said, and whether that has changed since the last call.
func (c *Cache) Kinds() (known plan.Kinds, moved bool) {
	moved, c.kinds.moved = c.kinds.moved, false
	return c.kinds.known, moved
}

// keepUp starts a look at discovery if one is needed and none is under way.
func (r *resolver) keepUp(c *Cache, wanted plan.Kinds, unserved map[kube.Kind]bool) {
	open := maps.Clone(wanted)
	maps.DeleteFunc(open, func(_ plan.KindRef, known plan.Resolution) bool {
		return known.Gone() || known.Found && !unserved[known.Kind]
	})
	if len(open) == 0 {
		r.backoff = cluster.Backoff{}
	}
	if len(open) == 0 || r.running {
		return
	}
	fresh, pause := r.asked, time.Duration(0)
	if fresh {
		pause = r.backoff.Next(r.lastErr)
	}
	r.asked, r.running = true, true
	c.Go(func(ctx context.Context) {
		if !cluster.Sleep(ctx, pause) {
			return
		}
		err := resolve(ctx, c.client, open, c.namespace, fresh)
		c.post(func() {
			r.running, r.lastErr = false, err
			for ref, result := range open {
				r.moved, r.known[ref] = r.moved || r.known.Of(ref) != result, result
			}
		})
	})
}

// resolve updates each resolution in place, and returns the error that kept it from looking. Absence
// from the document counts only if it is fresh, which is read for this look.
func resolve(ctx context.Context, client *cluster.Client, open plan.Kinds, namespace string, fresh bool) (err error) {
	maxAge := catalogAge
	if fresh {
		maxAge = 0
		if slices.ContainsFunc(slices.Collect(maps.Keys(open)), func(ref plan.KindRef) bool { return ref.Absent }) {
			err = client.Ready(ctx)
		}
	}
	var catalog *kube.Catalog
	if err == nil {
		catalog, err = client.Catalog(ctx, maxAge)
	}
	for ref, before := range open {
		if err != nil {
			open[ref] = before.Failed(err)
			continue
		}
		r := plan.Resolve(catalog, ref, before)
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
