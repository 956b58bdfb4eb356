package live

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"terraform-provider-k8s/internal/readiness/checks"
	"terraform-provider-k8s/internal/readiness/cluster/clustertest"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/status"
)

func TestNothingIsKeptOfObjectsThatHaveGone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := clustertest.New()
		cache, closeCache := New(t.Context(), server.Client(), &checks.Spec{})
		defer closeCache()
		query := kube.Query{Kind: kube.Pods, Namespace: "default"}
		cache.Expect(&checks.Plan{SelectorGroups: []*checks.SelectorGroup{{Query: &query}}})
		run := func(r *Reader, read func()) {
			r.Run(func(status.View, *status.Memory) status.ResourceStatus { read(); return status.ResourceStatus{} }, nil)
		}
		turn := func() {
			cache.Subscribe(nil)
			time.Sleep(time.Second)
			cache.Absorb(func(kube.Query, kube.Key, *status.Object) {}, nil)
		}
		selector := &Reader{Cache: cache, Touch: func() {}}
		run(selector, func() { selector.Follow(query) })

		for i := range 50 {
			name := fmt.Sprint("p", i)
			server.Put(`{kind: Pod, metadata: {name: %s, ownerReferences: [{uid: %[1]s, controller: true}]}}`, name)
			turn()
			member := &Reader{Cache: cache, Touch: func() {}}
			run(member, func() {
				if obj, _ := member.Get(kube.Pods, kube.Key{Namespace: "default", Name: name}); obj == nil {
					t.Fatalf("%s was not found", name)
				}
				member.List(kube.Query{Kind: kube.Events, Fields: "reason=" + name})
			})
			turn()
			server.Delete("Pod", name)
			member.Close()
		}
		turn()
		if f := cache.feeds[query]; len(cache.feeds) != 1 || len(f.objects)+len(f.owned) != 0 || len(f.readers) != 1 {
			t.Errorf("%d feeds, and the selector's has %d objects, %d owners and %d slots", len(cache.feeds), len(f.objects), len(f.owned), len(f.readers))
		}
	})
}
