package live

import (
	"context"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"terraform-provider-k8s/internal/readiness/cluster"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/status"
)

// schemaTries bounds the wait for a new CRD's schema, which is published a moment after its kind is served.
const schemaTries = 10

// schemaRead is the one read of a kind's schema.
type schemaRead struct {
	schema  status.Schema
	read    status.Read
	readers map[*Reader]bool
}

// Schema is as in status.View.
func (r *Reader) Schema(kind kube.Kind) (status.Schema, status.Read) {
	s := r.schemas[kind]
	if s == nil {
		s = &schemaRead{readers: map[*Reader]bool{}}
		r.schemas[kind] = s
		r.Go(func(ctx context.Context) { s.run(ctx, r.Cache, kind) })
	}
	s.readers[r] = true
	return s.schema, s.read
}

func (s *schemaRead) run(ctx context.Context, c *Cache, kind kube.Kind) {
	var backoff cluster.Backoff
	for tries, maxAge := 0, catalogAge; tries < schemaTries; maxAge = 0 {
		published, err := c.client.Schemas(ctx, schema.GroupVersion{Group: kind.Group, Version: kind.Version}, maxAge)
		read := status.Read{Synced: true, Err: kube.AsError(err)}
		c.post(func() {
			s.schema, s.read = status.ReadSchema(published[kind.Kind]), read
			for r := range s.readers {
				r.Touch()
			}
		})
		if read.OK() || read.Forbidden() {
			tries++
		}
		if published[kind.Kind] != nil || read.Is(kube.Forbidden) || !backoff.Wait(ctx, err) {
			return
		}
	}
}
