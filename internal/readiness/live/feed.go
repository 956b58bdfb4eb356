package live

import (
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"terraform-provider-k8s/internal/readiness/cluster"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/status"
)

// feed is a wait's copy of one stream. It knows who read what, so that a change touches only them.
type feed struct {
	query        kube.Query
	subscription *cluster.Subscription
	state        cluster.SyncState
	// narrow is set if it was opened for the children of one workload.
	narrow bool

	objects map[kube.Key]*status.Object
	owned   map[types.UID]map[kube.Key]*status.Object
	readers map[slot][]*Reader
}

// slot is a part of a feed: one object, what one owner has, all of it, or only whether it can be read.
type slot struct {
	key           kube.Key
	owner         types.UID
	children, all bool
}

func (f *feed) read() status.Read { return status.Read{Synced: f.state.Synced, Err: f.state.Err} }

func (f *feed) touch(s slot, skipped bool) {
	for _, r := range f.readers[s] {
		if r.Touch(); skipped {
			r.Interrupt()
		}
	}
}

// apply takes in a change, and returns the object as it now is.
func (f *feed) apply(change cluster.Change) (obj *status.Object) {
	key := kube.KeyOf(change.Object)
	before := f.objects[key]
	if delete(f.objects, key); before != nil && before.Owner != "" {
		if delete(f.owned[before.Owner], key); len(f.owned[before.Owner]) == 0 {
			delete(f.owned, before.Owner)
		}
		f.touch(slot{owner: before.Owner, children: true}, change.Skipped)
	}
	// A finished Job outlives its deletion, if it is one that the wait is for.
	if !change.Deleted || len(f.readers[slot{key: key}])+len(f.readers[slot{}]) > 0 && status.JobFinished(change.Object) {
		obj = status.NewObject(f.query.Kind, change.Object, before)
		if obj.Deleted, f.objects[key] = change.Deleted, obj; obj.Owner != "" {
			if f.owned[obj.Owner] == nil {
				f.owned[obj.Owner] = map[kube.Key]*status.Object{}
			}
			f.owned[obj.Owner][key] = obj
			f.touch(slot{owner: obj.Owner, children: true}, change.Skipped)
		}
	}
	f.touch(slot{key: key}, change.Skipped)
	f.touch(slot{all: true}, change.Skipped)
	return obj
}

func (f *feed) sync(state cluster.SyncState) {
	if state.Synced != f.state.Synced || ptr.Deref(state.Err, kube.Error{}).Message != ptr.Deref(f.state.Err, kube.Error{}).Message {
		for s := range f.readers {
			f.touch(s, false)
		}
	}
	f.state = state
}

func (f *feed) reread(since time.Time) {
	if f.read().OK() && !f.state.Heard.After(since) {
		f.subscription.Refresh()
		f.state.Refreshing = true
	}
}

func (f *feed) rereading() bool { return f.read().OK() && f.state.Refreshing }

func (f *feed) close() {
	if f.subscription != nil {
		f.subscription.Close()
	}
}
