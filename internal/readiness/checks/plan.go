package checks

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/manifest"
	"terraform-provider-k8s/internal/readiness/status"
)

// Role is what a check stands for.
type Role uint8

// The roles. A Count and a Release are shown only while they are not ready.
const (
	Object Role = iota
	Call
	Count
	Release
)

// ID names a check. It is the same from one plan to the next.
type ID struct {
	kube.Ref
	Role Role
	// Index tells apart checks of one name: two counts of the same selector.
	Index int
}

// Check is one thing that the gate has a verdict on. It has a Goal if it is an object of a known
// kind, and otherwise a Rule, but for the count of a SelectorGroup, which has neither.
type Check struct {
	Goal *status.Goal
	Rule status.Rule
	// Required is set if it must be ready whatever its quorums say.
	Required bool
}

// Plan is all that a wait consists of. It is never modified.
type Plan struct {
	Checks         map[ID]*Check
	SelectorGroups []*SelectorGroup
	// Kinds holds each kind that the plan depends on, as it was known.
	Kinds   Kinds
	Options *status.Options
}

type builder struct {
	*Plan
	spec  *Spec
	known Kinds
	// blocks has a quorum for each target, in order.
	blocks []*SelectorGroup
}

// Build plans a wait. release is nil until the spec's is deployed.
func Build(spec *Spec, known Kinds, release *status.Release) *Plan {
	b := builder{spec: spec, known: known, Plan: &Plan{Checks: map[ID]*Check{}, Kinds: Kinds{}, Options: new(spec.Options)}}
	b.Options.NoSettling, b.Options.Autoscaled = spec.StableFor != nil && *spec.StableFor == 0, map[kube.Ref]bool{}
	b.Options.PodLabels, b.Options.Rules = map[string][]labels.Set{}, map[schema.GroupKind]*status.Criteria{}
	b.planCalls()
	var released []manifest.Object
	if spec.Release != "" {
		b.Checks[spec.ReleaseID()] = &Check{Required: true, Rule: status.ReleaseRule(kube.Key{Namespace: spec.Namespace, Name: spec.Release}, spec.Revision)}
		// Until the release is deployed, its objects are the last release's, whose faults must not count.
		if release == nil {
			return b.Plan
		}
		released = release.Objects
	}

	for i := range spec.Targets {
		t := &spec.Targets[i]
		b.blocks = append(b.blocks, &SelectorGroup{Target: t, Kind: b.lookUp(t.kindRef()).Kind})
	}
	for i, obj := range slices.Concat(spec.Manifest, released) {
		b.planDesired(obj, i >= len(spec.Manifest))
	}
	for _, obj := range spec.Prior {
		id := ID{Ref: b.ref(known.Of(kindRefOf(obj)).Kind, obj.GetNamespace(), obj.GetName())}
		if c := b.Checks[id]; c != nil && c.Goal != nil {
			c.Goal.Prior = obj.Unstructured
		}
	}
	for i, block := range b.blocks {
		if block.Until != status.UntilSkip {
			b.planBlock(i, block, len(spec.Manifest) > 0 || release != nil)
		}
	}
	return b.Plan
}

// ReleaseID names the check of the spec's Helm release.
func (s *Spec) ReleaseID() ID {
	return ID{Ref: kube.Ref{Group: "helm.sh", Kind: "Release", Namespace: s.Namespace, Name: s.Release}, Role: Release}
}

func (b *builder) lookUp(ref KindRef) Resolution {
	b.Kinds[ref] = b.known.Of(ref)
	r := b.Kinds[ref].withStableRule(b.spec.Rules)
	if r.rule != nil {
		b.Options.Rules[r.Kind.GroupKind()] = r.rule
	}
	return r
}

func (b *builder) ref(kind kube.Kind, namespace, name string) kube.Ref {
	if !kind.Namespaced {
		return kind.Ref(kube.Key{Name: name})
	}
	return kind.Ref(kube.Key{Namespace: cmp.Or(namespace, b.spec.Namespace), Name: name})
}

func (b *builder) planCalls() {
	for i := range b.spec.Probes {
		b.Checks[ID{b.spec.Probes[i].Ref, Call, i}] = &Check{Required: true, Rule: status.CallRule(&b.spec.Probes[i])}
	}
	for i := range b.spec.HTTP {
		b.Checks[ID{b.spec.HTTP[i].Ref(), Call, i}] = &Check{Required: true, Rule: status.CallRule(&b.spec.HTTP[i])}
	}
	for i, obj := range b.spec.Accepts {
		r := b.lookUp(KindRef{Name: obj.GetKind(), APIVersion: obj.GetAPIVersion(), exact: true})
		ref := b.ref(r.Kind, obj.GetNamespace(), obj.GetName())
		if r.verdict.State == status.Missing {
			r.verdict.State = status.Progressing
		}
		rule := r.judge
		if r.Found {
			rule = status.CallRule(status.DryRun{Kind: r.Kind, Namespace: ref.Namespace, Object: obj.Unstructured})
		}
		b.Checks[ID{ref, Call, len(b.spec.Probes) + i}] = &Check{Required: true, Rule: rule}
	}
}

// ask adds the criteria of a block, or with nil the kind's own rule, to a named object.
func (b *builder) ask(ref kube.Ref, r Resolution, block *SelectorGroup) *Check {
	id := ID{Ref: ref}
	c := b.Checks[id]
	if c == nil {
		c = &Check{Rule: r.judge}
		if b.Checks[id] = c; r.Found {
			c.Rule, c.Goal = nil, &status.Goal{Options: b.Options, Kind: r.Kind, Key: kube.Key{Namespace: ref.Namespace, Name: ref.Name}}
		}
	}
	criteria := byKind
	if block != nil {
		criteria, block.Members = &block.Criteria, append(block.Members, id)
	}
	if c.Required = c.Required || block == nil || block.Name != ""; c.Goal != nil {
		c.Goal.Criteria = append(c.Goal.Criteria, criteria)
	}
	return c
}

var byKind = &status.Criteria{}

// planDesired puts an object of the manifest or release in the gate, under the blocks that claim it.
func (b *builder) planDesired(obj manifest.Object, released bool) {
	r := b.known.Of(kindRefOf(obj)).withStableRule(b.spec.Rules)
	ref := b.ref(r.Kind, obj.GetNamespace(), obj.GetName())
	if obj.GetKind() == kube.Autoscalers.Kind {
		b.Options.Autoscaled[status.ScaleTarget(obj.Unstructured, ref.Namespace)] = true
	}
	if set := status.PodLabelsOf(obj.Unstructured); set != nil {
		b.Options.PodLabels[ref.Namespace] = append(b.Options.PodLabels[ref.Namespace], set)
	}
	claims := b.claims(ref, obj.Unstructured)
	skipped := r.skips(claims) || slices.ContainsFunc(claims, func(block *SelectorGroup) bool { return block.Until == status.UntilSkip })
	// A skipped object's kind need never exist, so it must not keep discovery polling.
	if !skipped || !r.settled() {
		b.lookUp(kindRefOf(obj))
	}
	if len(claims) == 0 {
		claims = []*SelectorGroup{nil}
	}
	for i := 0; i < len(claims) && !skipped; i++ {
		if g := b.ask(ref, r, claims[i]).Goal; g != nil && g.Desired == nil {
			g.Desired, g.Released = obj.Unstructured, released
		}
	}
}

// claims returns the most specific blocks that match an object of the manifest.
func (b *builder) claims(ref kube.Ref, obj *unstructured.Unstructured) (claims []*SelectorGroup) {
	best := 0
	for _, block := range b.blocks {
		rank := block.specificity()
		if rank < best || (block.Name != "" && block.Name != ref.Name) || !b.sameKind(block, obj) || !block.selects(obj) {
			continue
		}
		// A block with just a kind, or one that skips, reaches all the manifest's namespaces.
		anywhere := block.AllNamespaces || ref.Namespace == "" || block.Namespace == "" && (rank == 0 || block.Until == status.UntilSkip)
		if !anywhere && cmp.Or(block.Namespace, b.spec.Namespace) != ref.Namespace {
			continue
		}
		if rank > best {
			best, claims = rank, nil
		}
		claims = append(claims, block)
	}
	return claims
}

// sameKind falls back on spelling for a kind that the cluster does not have yet.
func (b *builder) sameKind(block *SelectorGroup, obj *unstructured.Unstructured) bool {
	gvk := obj.GroupVersionKind()
	if b.Kinds[block.kindRef()].Found {
		return block.Kind.GroupKind() == gvk.GroupKind()
	}
	plural, singular := meta.UnsafeGuessKindToResource(gvk)
	name := strings.ToLower(block.Kind.Kind)
	return (name == singular.Resource || name == plural.Resource) && (block.Kind.Group == "" || block.Kind.Group == gvk.Group)
}

func (b *builder) planBlock(index int, block *SelectorGroup, hasManifest bool) {
	r := b.Kinds[block.kindRef()]
	if block.Name != "" {
		if len(block.Members) == 0 {
			b.ask(b.ref(r.Kind, block.Namespace, block.Name), r, block)
		}
		return
	}
	byLabel, byField := block.selectors()
	block.Count = ID{b.ref(r.Kind, block.Namespace, cmp.Or(strings.Trim(byLabel+","+byField, ","), "*")), Count, index}
	if block.AllNamespaces {
		block.Count.Namespace = ""
	}
	b.SelectorGroups, b.Checks[block.Count] = append(b.SelectorGroups, block), &Check{Required: true}
	besideManifest := block.specificity() == 0 && hasManifest
	switch {
	case r.Found && !besideManifest:
		bodies := block.ReadsBody() || r.Kind.GroupKind() == status.KindCRD && block.Until != status.UntilExists && block.Until != status.UntilAbsent
		block.Query = &kube.Query{Kind: r.Kind, Namespace: block.Count.Namespace, Labels: byLabel, Fields: byField, FullObjects: bodies && r.Kind.ListsMetadataOnly()}
	case !r.Found && (!besideManifest || block.Until != status.UntilExists || block.ReadsBody()):
		// Beside a manifest too: were a misspelt kind to match nothing, its rule would be dropped unseen.
		b.Checks[block.Count].Rule = r.judge
	}
}
