package readiness

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/manifest"
	"terraform-provider-k8s/internal/readiness/status"
)

// comparison is one version of an object against the manifest.
type comparison struct {
	done        bool
	differences []manifest.Difference
	// proof is set when an annotation shows that this manifest was applied.
	proof bool
}

// compare returns an object's differences from the manifest, and what they mean for the gate: Ready
// if they do not hold it.
func (g *gate) compare(s *subject) observation {
	o := observation{Verdict: status.Verdict{State: status.Ready}}
	if s.desired == nil {
		return o
	}
	c, live := &s.memo.compared, s.memo.live.Unstructured
	if !c.done {
		options := g.spec.Compare
		options.Prior = s.prior
		c.done, c.differences = true, manifest.Compare(s.desired, live, options)
		for i := range c.differences {
			c.differences[i].Object = s.Key()
		}
		c.proof = len(c.differences) > 0 && manifest.Arrived(s.desired, live, g.spec.HashAnnotation, options)
	}
	o.differences = c.differences

	isReplicas := func(d manifest.Difference) bool { return d.Path == manifest.ReplicasPath }
	if slices.ContainsFunc(o.differences, isReplicas) {
		f := g.open(s, kube.Query{Kind: kube.Autoscalers, Namespace: s.Namespace})
		if !f.readable() && !f.refused() {
			return unreadable(f.standing.Err)
		}
		if g.autoscaled(s, f) {
			o.differences = slices.DeleteFunc(slices.Clone(o.differences), isReplicas)
		}
	}

	if len(o.differences) == 0 || c.proof || s.released {
		s.history.arrived = live.GetUID()
	}
	switch {
	case len(o.differences) == 0, g.spec.OnDiff == DiffReport:
	case g.spec.OnDiff == DiffFail:
		o.Verdict = status.Is(status.Failing, "Differs", "%s", describe(o.differences))
	case s.history.arrived != live.GetUID() || live.GetUID() == "":
		o.Verdict = status.Is(status.Outdated, "Differs", "%s", describe(o.differences)).WithHint(
			"The gate applies nothing: it waits for something else to apply this manifest. " +
				`If the difference is meant to stay, use ignore_fields or on_diff = "report".`)
	}
	return o
}

// autoscaled reports whether a HorizontalPodAutoscaler scales an object. Where those may not be
// read, the manifest's own are believed.
func (g *gate) autoscaled(s *subject, f *feed) bool {
	scales := func(hpa *unstructured.Unstructured) bool {
		target, _, _ := unstructured.NestedStringMap(hpa.Object, "spec", "scaleTargetRef")
		return target["kind"] == s.Kind && target["name"] == s.Name && (target["apiVersion"] == "" || kube.GroupOf(target["apiVersion"]) == s.Group)
	}
	if f.readable() {
		return slices.ContainsFunc(f.all(s), scales)
	}
	return slices.ContainsFunc(g.spec.Manifest, func(obj manifest.Object) bool {
		return obj.GetKind() == kube.Autoscalers.Kind && (obj.GetNamespace() == s.Namespace || obj.GetNamespace() == "" && s.Namespace == g.spec.Namespace) &&
			scales(obj.Unstructured)
	})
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
