package status

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/manifest"
)

// OnDiff says what a difference from the manifest does to the gate.
type OnDiff string

// The values of OnDiff. The zero value acts as DiffWait.
const (
	DiffWait   OnDiff = "wait"
	DiffReport OnDiff = "report"
	DiffFail   OnDiff = "fail"
)

// comparison is one version of an object against the manifest. It is kept, since a workload is
// judged again for each change in any of its pods.
type comparison struct {
	live        *Object
	desired     *unstructured.Unstructured
	differences []manifest.Difference
	// proof is set when an annotation shows that this manifest was applied.
	proof bool
	// overwritten is set when its pod template has been written since, or may have been.
	overwritten bool
}

// compare returns an object's differences from the manifest, and what they mean for the gate: Ready
// if they do not hold it.
func compare(s scope, g *Goal, obj *Object) ResourceStatus {
	n, c, ref := Result{State: Ready}.ResourceStatus(), &s.compared, g.Kind.Ref(g.Key)
	if g.Desired == nil {
		return n
	}
	if c.live != obj || c.desired != g.Desired {
		options := s.Compare
		options.Prior = g.Prior
		*c = comparison{live: obj, desired: g.Desired, differences: manifest.Compare(g.Desired, obj.Unstructured, options)}
		for i := range c.differences {
			c.differences[i].Object = ref.Key()
		}
		c.proof = len(c.differences) > 0 && manifest.Arrived(g.Desired, obj.Unstructured, s.HashAnnotation, options)
		c.overwritten = slices.ContainsFunc(c.differences, func(d manifest.Difference) bool { return d.InTemplate }) &&
			(!c.proof && !g.Released || manifest.Overwritten(g.Desired, obj.Unstructured, s.HashAnnotation, g.Released, options))
	}
	n.Differences = c.differences

	isReplicas := func(d manifest.Difference) bool { return d.Path == manifest.ReplicasPath }
	if slices.ContainsFunc(n.Differences, isReplicas) {
		autoscalers, read := s.List(kube.Query{Kind: kube.Autoscalers, Namespace: ref.Namespace})
		if !read.OK() && !read.Forbidden() {
			return read.ResourceStatus()
		}
		// Where autoscalers may not be read, the manifest's own are believed.
		if !read.OK() && s.Autoscaled[ref] || slices.ContainsFunc(autoscalers, func(hpa *Object) bool { return ScaleTarget(hpa.Unstructured, ref.Namespace) == ref }) {
			n.Differences = slices.DeleteFunc(slices.Clone(n.Differences), isReplicas)
		}
	}

	if len(n.Differences) == 0 || c.proof || g.Released {
		s.arrived = obj.GetUID()
	}
	switch {
	case len(n.Differences) == 0, s.OnDiff == DiffReport:
	case s.OnDiff == DiffFail:
		n.Result = Is(Failing, "Differs", "%s", describe(n.Differences))
	case c.overwritten && s.arrived == obj.GetUID():
		// Its pods are not this manifest's, so their readiness says nothing of it.
		n.Result = Is(Outdated, "Overwritten", "%s; its pod template was changed after this manifest was applied", describe(n.Differences)).WithHint(
			`Apply the manifest again. If the change is meant to stay, use ignore_fields or on_diff = "report".`)
	case s.arrived != obj.GetUID() || obj.GetUID() == "":
		n.Result = Is(Outdated, "Differs", "%s", describe(n.Differences)).WithHint(
			"The gate applies nothing: it waits for something else to apply this manifest. " +
				`If the difference is meant to stay, use ignore_fields or on_diff = "report".`)
	}
	return n
}

// ScaleTarget names what a HorizontalPodAutoscaler in a namespace scales.
func ScaleTarget(hpa *unstructured.Unstructured, namespace string) kube.Ref {
	target, _, _ := unstructured.NestedStringMap(hpa.Object, "spec", "scaleTargetRef")
	return kube.Ref{Group: kube.GroupOf(cmp.Or(target["apiVersion"], "apps/v1")), Kind: target["kind"], Namespace: namespace, Name: target["name"]}
}

func describe(differences []manifest.Difference) string {
	first := differences[max(0, slices.IndexFunc(differences, func(d manifest.Difference) bool { return d.Immutable }))]
	text := "it differs from the manifest at " + first.Path
	if first.Immutable {
		text += ", which is immutable, so the object must be replaced"
	}
	if more := len(differences) - 1; more > 0 {
		text += fmt.Sprintf(" (and %d more)", more)
	}
	return text
}
