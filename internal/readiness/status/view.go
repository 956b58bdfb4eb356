package status

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"terraform-provider-k8s/internal/readiness/kube"
)

// View is what a rule may know of the cluster. It answers from memory: a read that nobody has made
// yet is pending, and the rule is run again when it is answered, or when its answer changes.
type View interface {
	// Get returns nil for an object that does not exist.
	Get(kube.Kind, kube.Key) (*Object, Read)
	List(kube.Query) ([]*Object, Read)
	// Owned returns the objects of a query that have this controller, or the events about it.
	Owned(types.UID, kube.Query) ([]*Object, Read)
	// Schema returns what a custom kind's published schema says of its status. It is zero if there is none.
	Schema(kube.Kind) (Schema, Read)
	// Row returns an object as a Table query does, or nil.
	Row(kube.Kind, kube.Key) (*Object, Read)
	// Call returns the latest verdict of a check that cannot be watched, and so is repeated.
	Call(Call) (Result, Read)
}

// Read says how far an answer can be believed. The zero Read is pending.
type Read struct {
	// Synced is set once there has been an answer, and Err is why the latest try failed.
	Synced bool
	Err    *kube.Error
}

// OK reports whether the answer is evidence.
func (r Read) OK() bool { return r.Synced && r.Err == nil }

// Is reports whether the read failed with a fault.
func (r Read) Is(fault kube.Fault) bool { return r.Err != nil && r.Err.Fault == fault }

// Forbidden reports whether the server has answered that it is not to be had.
func (r Read) Forbidden() bool {
	return r.Is(kube.Forbidden) || r.Is(kube.NotFound) || r.Is(kube.BadRequest)
}

// ResourceStatus is the verdict on something that depends on a read which is not OK.
func (r Read) ResourceStatus() ResourceStatus {
	switch {
	case r.Err == nil:
		return ResourceStatus{Result: Result{State: Unknown, Reason: "NotRead"}, Read: Pending}
	case r.Is(kube.BadRequest):
		return Is(Invalid, "Rejected", "the API server rejects the request: %s", r.Err.Message).ResourceStatus()
	}
	n := ResourceStatus{Result: Is(Unknown, "Unreachable", "%s", r.Err.Message).WithHint(r.Err.Hint), Read: Unreachable}
	if reason := map[kube.Fault]string{kube.Forbidden: "Forbidden", kube.Unauthorized: "Unauthorized"}[r.Err.Fault]; reason != "" {
		n.Reason, n.Read = reason, Unauthorized
	}
	return n
}

// noCluster is the View of a rule that has one object and nothing else.
type noCluster struct{}

var offline = Read{Err: &kube.Error{Fault: kube.Forbidden, Message: "there is no cluster"}}

func (noCluster) Get(kube.Kind, kube.Key) (*Object, Read)       { return nil, offline }
func (noCluster) List(kube.Query) ([]*Object, Read)             { return nil, offline }
func (noCluster) Owned(types.UID, kube.Query) ([]*Object, Read) { return nil, offline }
func (noCluster) Schema(kube.Kind) (Schema, Read)               { return Schema{}, offline }
func (noCluster) Row(kube.Kind, kube.Key) (*Object, Read)       { return nil, offline }
func (noCluster) Call(Call) (Result, Read)                      { return Result{}, offline }

// Object is one version of a live object, with what is worth working out from it only once.
type Object struct {
	*unstructured.Unstructured
	Kind kube.Kind
	// Owner is its controller, or else a custom resource that owns it, or the object that an event is about.
	Owner types.UID
	// Deleted marks a finished Job, whose outcome stands though a TTL has deleted it.
	Deleted bool
	// Pod is set for a Pod, and Workload for it and for whatever has pods.
	Pod      *Pod
	Workload *Workload

	// judged is the object with the generation that its status must have observed.
	judged   *unstructured.Unstructured
	own      *Result
	nullFree map[string]any
}

// NewObject reads an object. before is its last version, or nil.
func NewObject(kind kube.Kind, raw *unstructured.Unstructured, before *Object) *Object {
	obj := &Object{Unstructured: raw, judged: withSpecGeneration(kind, raw), Kind: kind, Workload: ReadWorkload(raw)}
	if owner := metav1.GetControllerOfNoCopy(raw); owner != nil {
		obj.Owner = owner.UID
	} else {
		obj.Owner = kube.CustomOwner(raw)
	}
	switch kind.GroupKind() {
	case kube.Events.GroupKind():
		obj.Owner = types.UID(customText(raw.Object, "involvedObject.uid"))
	case KindPod:
		obj.Pod = ReadPod(raw, ptr.Deref(before, Object{}).Pod)
		obj.own = &obj.Pod.Result
	}
	return obj
}

// Own is the verdict on the object with nothing else known.
func (o *Object) Own() Result {
	if o.own == nil {
		o.own = new(Judge(o.judged, o.Kind.NoStatus))
	}
	return *o.own
}

// node is a verdict on the object.
func (o *Object) node(v Result) ResourceStatus {
	return ResourceStatus{Ref: o.Kind.Ref(kube.KeyOf(o.Unstructured)), UID: o.GetUID(), Object: o, Result: v}
}
