package status

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"terraform-provider-k8s/internal/readiness/expr"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/manifest"
)

// Until is what is asked of an object.
type Until string

// The values of Until. The zero value acts as UntilReady.
const (
	UntilReady  Until = "ready"
	UntilExists Until = "exists"
	UntilSkip   Until = "skip"
	UntilAbsent Until = "absent"
)

// Criteria is what a user says makes an object ready. The zero value leaves it to the kind's rule.
type Criteria struct {
	Until                 Until
	Conditions            map[string]string
	ReadyWhen, FailedWhen *expr.Program
	MinEndpoints          int
	MaxUnready            Tolerance
	Outputs               map[string]*expr.Program
}

func (c *Criteria) replacesRule() bool { return c.ReadyWhen != nil || len(c.Conditions) > 0 }

// ReadsBody reports whether judging needs more of an object than its metadata.
func (c *Criteria) ReadsBody() bool {
	return c.replacesRule() || c.FailedWhen != nil || len(c.Outputs) > 0
}

// Options is what holds for all the objects of a gate.
type Options struct {
	OnDiff         OnDiff
	Compare        manifest.Options
	HashAnnotation string
	// PassUnknown lets through a status that says nothing we can read.
	PassUnknown bool
	// NoSettling spares the read of a ready workload's pods.
	NoSettling bool
	// WaitForOldPods holds a workload until its old and terminating pods are gone.
	WaitForOldPods bool
	// Rules are the provider's. Each stands in for the rule of its kind.
	Rules map[schema.GroupKind]*Criteria
	// Autoscaled holds the objects that the manifest's own autoscalers scale.
	Autoscaled map[kube.Ref]bool
	// PodLabels holds, by namespace, the labels of the pods and pod templates of the manifest.
	PodLabels map[string][]labels.Set

	// maxUnready is that of the criteria being judged. It holds for what a custom resource owns too.
	maxUnready Tolerance
}

// Goal is all that is asked of one object.
type Goal struct {
	*Options
	Kind kube.Kind
	Key  kube.Key
	// Criteria must all be met. There is at least one.
	Criteria []*Criteria
	// Desired is the object in the manifest, and Prior in the last one that passed. Either may be nil.
	Desired, Prior *unstructured.Unstructured
	// Released is set if Helm has applied Desired.
	Released bool
}

// Judge is the Rule of an object. In order: it must exist; not be on its way out; be the object in
// the manifest; and meet each of its criteria.
func (g *Goal) Judge(view View, memory *Memory) ResourceStatus {
	s := scope{view, g.Options, memory}
	obj, read := s.Get(g.Kind, g.Key)
	if !read.Synced && g.Desired != nil && !s.NoSettling {
		if w := ReadWorkload(g.Desired); w != nil && w.Selector != "" {
			podsOf(s, "", g.Key.Namespace, w) // they will be needed, and need not wait for their owner
		}
	}
	switch absent := g.Criteria[0].Until == UntilAbsent; {
	case !read.OK():
		n := Unlisted(g.Kind, read, absent)
		if n.Read != Answered {
			n.Object = obj // it still counts as a match: an outage is not a deletion
		}
		return n
	case absent:
		return absence(view, g, obj)
	case obj == nil:
		return Is(Missing, "NotFound", "it does not exist").As(NoSuchObject).ResourceStatus()
	}
	if v, deleting := Deleting(obj.Unstructured); deleting {
		return obj.node(v)
	}

	difference := compare(s, g, obj)
	n := difference
	// Until it has arrived, whatever else is wrong with it is wrong with its predecessor.
	if difference.State != Outdated && difference.State != Unknown {
		if n = meetsAll(s, obj, g.Criteria); difference.State < n.State {
			n.Result, n.Cause, n.Pods.Crashing = difference.Result, "", false
		}
	}
	if n.State == Ready && g.Desired != nil && g.Kind.GroupKind() == KindService {
		n = warnOfIdleSelector(s, obj, n)
	}
	n.Object, n.UID, n.Differences = obj, obj.GetUID(), difference.Differences
	return n
}

// Unlisted is the verdict on objects whose own kind could not be read. absent says that they must be gone.
func Unlisted(kind kube.Kind, read Read, absent bool) ResourceStatus {
	switch {
	case !read.Is(kube.NotFound):
		return read.ResourceStatus()
	case absent:
		// It may be served at another version now, which is for discovery to say.
		return Read{Err: &kube.Error{Message: "its kind is no longer served as " + kind.APIVersion() + ", but is still in discovery"}}.ResourceStatus()
	}
	return Is(Missing, "KindNotFound", "the cluster does not serve %s as %s", kind.Kind, kind.APIVersion()).ResourceStatus()
}

func meetsAll(s scope, obj *Object, all []*Criteria) (worst ResourceStatus) {
	var outputs map[string]string
	for i, c := range all {
		n := meets(s, obj, c)
		for _, name := range slices.Sorted(maps.Keys(c.Outputs)) {
			switch value, ok, err := c.Outputs[name].Value(obj.Unstructured); {
			case err != nil && n.State > Failing:
				n = badExpression("output "+name, err)
			case ok && outputs == nil:
				outputs = map[string]string{name: value}
			case ok:
				outputs[name] = value
			case n.State == Ready:
				n.Result = Is(Progressing, "OutputMissing", "output %q has no value yet: %s", name, c.Outputs[name].Quote(obj.Unstructured))
			}
		}
		if i == 0 || n.State < worst.State || n.State == worst.State && n.Pods.Settles && !worst.Pods.Settles {
			worst = n
		}
	}
	worst.Outputs = outputs
	return worst
}

func meets(s scope, obj *Object, c *Criteria) (n ResourceStatus) {
	switch kind := obj.Kind.GroupKind(); {
	case c.MinEndpoints > 0 && kind != KindService:
		return Is(Invalid, "NotAService", "min_endpoints is only for a Service").ResourceStatus()
	case len(c.Outputs) > 0 && kind == KindSecret:
		return Is(Invalid, "SecretOutputs", "outputs are refused for a Secret, since they are stored in state").ResourceStatus()
	case c.MaxUnready.n > 0 && kube.BuiltIn(kind.Group) && !obj.Workload.replicated():
		return Is(Invalid, "NotAWorkload", "max_unready_pods is only for a workload with replicas, or a custom resource that owns some").ResourceStatus()
	case c.MaxUnready.n > 0:
		s.Options = new(*s.Options)
		s.maxUnready = c.MaxUnready
	}
	stale, behind := Unobserved(obj.judged)
	if c.replacesRule() || c.FailedWhen != nil {
		if behind && !deniesAtGeneration(obj.judged) {
			return stale.ResourceStatus()
		}
		// A built-in controller that has written nothing yet has observed nothing.
		if kube.BuiltIn(obj.Kind.Group) && obj.Own().Class == StaleStatus {
			return obj.Own().ResourceStatus()
		}
	}
	if c.FailedWhen != nil {
		if holds, err := c.FailedWhen.Holds(obj.Unstructured); err != nil {
			return badExpression("failed_when", err)
		} else if holds {
			return Is(Failed, "FailedWhen", "failed_when is true: %s", c.FailedWhen.Quote(obj.Unstructured)).ResourceStatus()
		}
	}
	switch rule := s.Rules[obj.Kind.GroupKind()]; {
	case behind && (c.replacesRule() || c.FailedWhen != nil && c.Until == UntilExists): // the rest of its status may be the last spec's
		n = Is(Progressing, stale.Reason, "%s", obj.Own().Message).ResourceStatus()
	case c.replacesRule():
		n = meetsOwnTest(s, obj, c)
	case c.Until == UntilExists:
		n = Exists().ResourceStatus()
	case rule != nil && rule != c && (c.Until != UntilReady || rule.Until != UntilExists):
		n = meets(s, obj, rule)
	default:
		n = kindRule(s, obj)
	}
	if n.State == Ready && c.MinEndpoints > 0 {
		return endpoints(s, kube.KeyOf(obj.Unstructured), obj, c.MinEndpoints)
	}
	return n
}

// meetsOwnTest runs conditions and ready_when. A workload's pods are still read, to settle and to be
// shown, but cannot fail it.
func meetsOwnTest(s scope, obj *Object, c *Criteria) ResourceStatus {
	v := Is(Ready, "ReadyWhen", "")
	if len(c.Conditions) > 0 {
		v = HasConditions(obj.judged, c.Conditions)
	}
	if c.ReadyWhen != nil && v.State == Ready {
		if holds, err := c.ReadyWhen.Holds(obj.Unstructured); err != nil {
			return badExpression("ready_when", err)
		} else if !holds {
			v = Is(Progressing, "ReadyWhen", "ready_when is false: %s", c.ReadyWhen.Quote(obj.Unstructured))
		}
	}
	if obj.Workload == nil {
		return v.ResourceStatus()
	}
	n := withPods(s, obj, v, 0)
	if n.Read == Answered {
		n.Result, n.Pods.Crashing = v, false
	}
	return awaitOldPods(s, obj, n)
}

// badExpression is Failing and not Invalid, because the error may lie in a value that will change.
func badExpression(what string, err error) ResourceStatus {
	return Is(Failing, "ExpressionError", "%s cannot be evaluated: %v", what, err).ResourceStatus()
}
