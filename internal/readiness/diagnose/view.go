package diagnose

import (
	"cmp"
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"terraform-provider-k8s/internal/readiness/cluster"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/status"
)

// directView is a status.View that asks the cluster as it is asked, once for each query.
type directView struct {
	list  func(kube.Query) ([]*unstructured.Unstructured, error)
	lists map[kube.Query]listed
}

type listed struct {
	objects []*status.Object
	read    status.Read
}

func newView(ctx context.Context, client *cluster.Client) directView {
	return directView{lists: map[kube.Query]listed{}, list: func(q kube.Query) ([]*unstructured.Unstructured, error) {
		if q.Name == "" {
			return client.List(ctx, q)
		}
		obj, err := client.Get(ctx, q.Kind, kube.Key{Namespace: q.Namespace, Name: q.Name})
		if obj == nil {
			return nil, err
		}
		return []*unstructured.Unstructured{obj}, nil
	}}
}

func (v directView) List(q kube.Query) ([]*status.Object, status.Read) {
	l, known := v.lists[q]
	if !known {
		objects, err := v.list(q)
		l.read = status.Read{Synced: true, Err: kube.AsError(err)}
		for _, obj := range objects {
			l.objects = append(l.objects, status.NewObject(q.Kind, obj, nil))
		}
		v.lists[q] = l
	}
	return slices.Clone(l.objects), l.read
}

func (v directView) Get(kind kube.Kind, key kube.Key) (*status.Object, status.Read) {
	objects, read := v.List(kube.Query{Kind: kind, Namespace: key.Namespace, Name: key.Name})
	return cmp.Or(objects...), read
}

func (v directView) Owned(owner types.UID, q kube.Query) ([]*status.Object, status.Read) {
	objects, read := v.List(q)
	return slices.DeleteFunc(objects, func(obj *status.Object) bool { return obj.Owner != owner }), read
}

func (directView) Call(status.Call) (status.Verdict, status.Read) {
	return status.Verdict{}, status.Read{}
}
