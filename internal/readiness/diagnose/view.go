package diagnose

import (
	"cmp"
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"terraform-provider-k8s/internal/readiness/cluster"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/status"
)

// directView is a status.Explorer that asks the cluster as it is asked, once for each query.
type directView struct {
	ctx    context.Context
	client *cluster.Client
	lists  map[kube.Query]listed
}

type listed struct {
	objects []*status.Object
	read    status.Read
}

const (
	parallelReads = 16
	// documentAge lets the culprits of one wait share discovery and schemas.
	documentAge = time.Minute
)

func (v directView) read(q kube.Query) (l listed) {
	var objects []*unstructured.Unstructured
	var err error
	if q.Name == "" || q.Table {
		objects, err = v.client.List(v.ctx, q)
	} else {
		objects = make([]*unstructured.Unstructured, 1)
		objects[0], err = v.client.Get(v.ctx, q.Kind, kube.Key{Namespace: q.Namespace, Name: q.Name})
	}
	for _, obj := range objects {
		if obj != nil {
			l.objects = append(l.objects, status.NewObject(q.Kind, obj, nil))
		}
	}
	l.read = status.Read{Synced: true, Err: kube.AsError(err)}
	return l
}

func (v directView) Prefetch(queries []kube.Query) {
	queries = slices.DeleteFunc(slices.Clone(queries), func(q kube.Query) bool { return v.lists[q].read.Synced })
	results := make([]listed, len(queries))
	var group errgroup.Group
	group.SetLimit(parallelReads)
	for i, q := range queries {
		group.Go(func() error {
			results[i] = v.read(q)
			return nil
		})
	}
	_ = group.Wait() // each error is in its result
	for i, q := range queries {
		v.lists[q] = results[i]
	}
}

func (v directView) List(q kube.Query) ([]*status.Object, status.Read) {
	v.Prefetch([]kube.Query{q})
	return slices.Clone(v.lists[q].objects), v.lists[q].read
}

func (v directView) Row(kind kube.Kind, key kube.Key) (*status.Object, status.Read) {
	objects, read := v.List(kube.Query{Kind: kind, Namespace: key.Namespace, Name: key.Name, Table: true})
	return cmp.Or(objects...), read
}

func (v directView) Schema(kind kube.Kind) (status.Schema, status.Read) {
	published, err := v.client.Schemas(v.ctx, schema.GroupVersion{Group: kind.Group, Version: kind.Version}, documentAge)
	return status.ReadSchema(published[kind.Kind]), status.Read{Synced: true, Err: kube.AsError(err)}
}

func (v directView) Kinds() []kube.Kind {
	catalog, err := v.client.Discovery(v.ctx, documentAge)
	if err != nil {
		return nil
	}
	return catalog.Kinds()
}

func (v directView) Get(kind kube.Kind, key kube.Key) (*status.Object, status.Read) {
	objects, read := v.List(kube.Query{Kind: kind, Namespace: key.Namespace, Name: key.Name})
	return cmp.Or(objects...), read
}

func (v directView) Owned(owner types.UID, q kube.Query) ([]*status.Object, status.Read) {
	objects, read := v.List(q)
	return slices.DeleteFunc(objects, func(obj *status.Object) bool { return obj.Owner != owner }), read
}

func (directView) Call(status.Call) (status.Result, status.Read) {
	return status.Result{}, status.Read{}
}
