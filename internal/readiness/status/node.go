package status

import (
	"time"

	"k8s.io/apimachinery/pkg/types"

	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/manifest"
)

// Rule judges one check of a gate. It changes nothing but its Memory.
type Rule func(View, *Memory) ResourceStatus

// Memory is what a rule carries from one run to the next.
type Memory struct {
	// Release is the deployed revision whose objects belong in the gate, or nil.
	Release *Release
	// Attempt is the latest of a Job's pods to be in trouble. The Job's controller deletes its pod
	// as it gives up, and a TTL deletes everything.
	Attempt *Pod

	job      types.UID
	compared comparison
	// arrived is the object that was seen to be the one in the manifest.
	arrived types.UID
	// drained is set once its own departing pods have been seen to hold a quota.
	drained bool
	refused refusals
	// noConfigMaps is set if Helm's records may not be looked for there.
	noConfigMaps bool
}

// ReadState says whether a verdict was reached with the cluster in view.
type ReadState uint8

// The states of a read. From Unauthorized on, it has failed.
const (
	Answered ReadState = iota
	Pending
	Unauthorized
	Unreachable
)

// ResourceStatus is a verdict on an object, with the verdicts on the objects that explain it.
type ResourceStatus struct {
	Result
	Ref  kube.Ref
	UID  types.UID
	Read ReadState
	// Object is nil if there is none.
	Object *Object
	// Cause is what is wrong further down, and the first child leads to it.
	Cause    string
	Children []ResourceStatus
	Pods     Pods
	// Inherited is set if it is failing only because of what it owns.
	Inherited bool
	// Changed is when its spec was written, if nothing shows that its operator has answered that.
	Changed time.Time
	// Record finds the revision of a Helm release that its hooks may explain.
	Record *kube.Query
	// Service is the one whose endpoints it lacks, if any.
	Service kube.Key

	Differences []manifest.Difference
	Outputs     map[string]string
}

// Pods is what a node's pods show that only time can judge.
type Pods struct {
	All []*Pod
	// Old holds the pods of a Deployment's other ReplicaSets, and with WaitForOldPods any that is terminating.
	Old []*Pod
	// Culprit is the pod that Cause is about.
	Culprit *Pod
	// Crashing is set when nothing is wrong but exits, which the next restart may end.
	Crashing bool
	// LastCrash is the latest Pod.LastCrash among the pods that can fail it.
	LastCrash time.Time
	// Settles is set when its containers must prove themselves. Unseen is set when it claims ready
	// pods that are not in All, and Unprobed is as in Workload.
	Settles, Unseen, Unprobed bool
	// Hidden is the resource that may not be read, if any.
	Hidden string
}

// ResourceStatus returns a node with nothing but the verdict.
func (v Result) ResourceStatus() ResourceStatus { return ResourceStatus{Result: v} }

// Text is the whole of what there is to say of it, on one line.
func (n ResourceStatus) Text() string {
	if n.Cause == "" || n.Message == "" {
		return n.Message + n.Cause
	}
	return n.Message + "; " + n.Cause
}

// Present reports whether it counts as a selector's match. One that is being deleted holds the gate
// anyway, and must not be taken for one too many.
func (n ResourceStatus) Present() bool { return n.Object != nil && n.State != Terminating }

// scope is all that the rule for one object can ask.
type scope struct {
	View
	*Options
	*Memory
}
