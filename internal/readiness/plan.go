package readiness

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"

	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/manifest"
	"terraform-provider-k8s/internal/readiness/status"
)

// planner works out the subjects and groups of a gate from its spec, the kinds resolved so far and
// the deployed release. Subjects that were in the last plan keep their history.
type planner struct {
	*gate
	required *group
	// blocks has a group for each target, in order.
	blocks []*group
	named  []*subject
}

func (g *gate) plan() {
	p := planner{gate: g, required: &group{members: map[*subject]bool{}}}
	g.previous = g.subjects
	for _, s := range g.previous {
		s.dropped = true
	}
	g.replan, g.subjects, g.groups = false, map[subjectID]*subject{}, []*group{p.required}
	g.tally = tally{lastArrival: g.tally.lastArrival}
	g.kinds.wanted = map[kindRef]bool{}
	for _, f := range g.feeds {
		f.used, f.selecting = false, nil
	}

	p.planProbes()
	if g.spec.Release != "" {
		p.require(subjectID{Ref: kube.Ref{Group: "helm.sh", Kind: "Release", Namespace: g.spec.Namespace, Name: g.spec.Release}, role: roleRelease}, g.lookAtRelease)
	}
	// Until the release is deployed, its objects are the last release's, whose faults must not count.
	if g.spec.Release == "" || g.release != nil {
		p.planObjects()
	}
}

func (g *gate) addSubject(id subjectID, look func(*subject) observation) *subject {
	s := g.previous[id]
	if s == nil {
		s = &subject{subjectID: id, seen: notRead(), lastSeen: notRead()}
	}
	s.look, s.groups, s.dropped, s.memo, s.planned = look, nil, false, memo{}, planned{}
	g.subjects[id] = s
	g.count(s, 1)
	g.touch(s)
	return s
}

func (p *planner) require(id subjectID, look func(*subject) observation) *subject {
	s := p.addSubject(id, look)
	p.join(p.required, s, true)
	return s
}

func (p *planner) planObjects() {
	for i := range p.spec.Targets {
		t := &p.spec.Targets[i]
		p.blocks = append(p.blocks, &group{target: t, kind: p.kinds.lookUp(t.kindRef()).kind, members: map[*subject]bool{}})
	}
	for _, obj := range p.spec.Manifest {
		p.planDesired(obj, false)
	}
	if p.release != nil {
		for _, obj := range p.release.objects {
			p.planDesired(obj, true)
		}
	}
	for _, obj := range p.spec.Prior {
		kind := cmp.Or(p.kinds.known[kindRefOf(obj)].kind, p.kinds.guess(kindRefOf(obj)))
		if s := p.subjects[subjectID{Ref: p.ref(kind, obj.GetNamespace(), obj.GetName())}]; s != nil {
			s.prior = obj.Unstructured
		}
	}
	for i, block := range p.blocks {
		if block.target.Until != UntilSkip {
			p.planBlock(i, block)
		}
	}
	p.planQueries()
}

func (p *planner) ref(kind kube.Kind, namespace, name string) kube.Ref {
	if !kind.Namespaced {
		return refOf(kind, kube.Key{Name: name})
	}
	return refOf(kind, kube.Key{Namespace: cmp.Or(namespace, p.spec.Namespace), Name: name})
}

// object returns the subject for a named object, which is made if this plan does not have it yet.
func (p *planner) object(ref kube.Ref, kind kindRef) *subject {
	id := subjectID{Ref: ref}
	if s := p.subjects[id]; s != nil && s.queries != nil {
		return s
	}
	r := p.kinds.lookUp(kind)
	look := p.lookAtObject
	if !r.found {
		look = func(*subject) observation { return r.observation() }
	}
	s := p.addSubject(id, look)
	s.kind, s.queries = r.kind, []kube.Query{}
	if r.found {
		p.named = append(p.named, s)
	}
	return s
}

// planDesired puts an object of the manifest or release in the gate, under the blocks that claim it.
func (p *planner) planDesired(obj manifest.Object, released bool) {
	kind := kindRefOf(obj)
	wanted := p.kinds.wanted[kind]
	ref := p.ref(p.kinds.lookUp(kind).kind, obj.GetNamespace(), obj.GetName())
	claims := p.claims(ref, obj.Unstructured)
	if slices.ContainsFunc(claims, func(block *group) bool { return block.target.Until == UntilSkip }) {
		// A skipped object's kind need never exist, so it must not keep discovery polling.
		if !wanted && p.kinds.known[kind].settled() {
			delete(p.kinds.wanted, kind)
		}
		return
	}
	s := p.object(ref, kind)
	if s.desired == nil && !p.spec.Gone {
		s.desired, s.released = obj.Unstructured, released
	}
	if len(claims) == 0 {
		claims = []*group{p.required}
	}
	for _, block := range claims {
		p.join(block, s, true)
	}
}

// claims returns the most specific blocks that match an object of the manifest: those with its
// name, or else with a selector, or else with just its kind.
func (p *planner) claims(ref kube.Ref, obj *unstructured.Unstructured) (claims []*group) {
	best := 0
	for _, block := range p.blocks {
		t := block.target
		rank := t.specificity()
		if p.spec.Gone || rank < best || (t.Name != "" && t.Name != ref.Name) || !p.sameKind(block, obj) || !t.selects(obj) {
			continue
		}
		// A block with just a kind, or one that skips, reaches all the manifest's namespaces.
		anywhere := t.AllNamespaces || ref.Namespace == "" || t.Namespace == "" && (rank == 0 || t.Until == UntilSkip)
		if !anywhere && cmp.Or(t.Namespace, p.spec.Namespace) != ref.Namespace {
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
func (p *planner) sameKind(block *group, obj *unstructured.Unstructured) bool {
	gvk := obj.GroupVersionKind()
	if p.kinds.known[block.target.kindRef()].found {
		return block.kind.GroupKind() == gvk.GroupKind()
	}
	plural, singular := meta.UnsafeGuessKindToResource(gvk)
	name := strings.ToLower(block.kind.Kind)
	return (name == singular.Resource || name == plural.Resource) && (block.kind.Group == "" || block.kind.Group == gvk.Group)
}

func (p *planner) planBlock(index int, block *group) {
	t, r := block.target, p.kinds.lookUp(block.target.kindRef())
	p.groups = append(p.groups, block)
	if t.Name != "" {
		if len(block.members) == 0 {
			p.join(block, p.object(p.ref(r.kind, t.Namespace, t.Name), t.kindRef()), true)
		}
		return
	}

	ref := p.ref(r.kind, t.Namespace, t.selectorText())
	if t.AllNamespaces {
		ref.Namespace = ""
	}
	id := subjectID{Ref: ref, role: roleCount, index: index}
	besideManifest := t.specificity() == 0 && !p.spec.Gone && (len(p.spec.Manifest) > 0 || p.release != nil)
	switch {
	case r.found && !besideManifest:
		block.query = &kube.Query{Kind: r.kind, Namespace: ref.Namespace, Bodies: r.kind.ListsMetadataOnly() && p.needsBody(r.kind, t)}
		if t.Labels != nil {
			block.query.Labels = t.Labels.String()
		}
		if t.Fields != nil {
			block.query.Fields = t.Fields.String()
		}
	case !r.found && (!besideManifest || t.Until != UntilExists || t.readsBody()):
		// Beside a manifest too: were a misspelt kind to match nothing, its rule would be dropped unseen.
		p.require(id, func(*subject) observation { return r.observation() })
		return
	}
	block.check = p.require(id, func(s *subject) observation { return p.lookAtCount(s, block) })
}

// needsBody reports whether the objects of a Heavy kind must be fetched whole for a target.
func (p *planner) needsBody(kind kube.Kind, t *Target) bool {
	return !p.spec.Gone && (t.readsBody() || kind.GroupKind() == status.KindCRD && t.Until != UntilExists)
}

func (t *Target) kindRef() kindRef {
	return kindRef{name: t.Kind, apiVersion: t.APIVersion, exact: t.APIVersion != ""}
}

func kindRefOf(obj manifest.Object) kindRef {
	return kindRef{name: obj.GetKind(), apiVersion: obj.GetAPIVersion()}
}

func (t *Target) specificity() int {
	if t.Name != "" {
		return 2
	}
	return one(t.Labels != nil || t.Fields != nil)
}

func (t *Target) selectorText() string {
	var parts []string
	if t.Labels != nil {
		parts = append(parts, t.Labels.String())
	}
	if t.Fields != nil {
		parts = append(parts, t.Fields.String())
	}
	return cmp.Or(strings.Join(parts, ","), "*")
}

// selects applies the target's selectors to an object as it is written.
func (t *Target) selects(obj *unstructured.Unstructured) bool {
	if t.Labels != nil && !t.Labels.Matches(labels.Set(obj.GetLabels())) {
		return false
	}
	if t.Fields == nil {
		return true
	}
	values := fields.Set{}
	for _, requirement := range t.Fields.Requirements() {
		if value, ok, _ := unstructured.NestedFieldNoCopy(obj.Object, strings.Split(requirement.Field, ".")...); ok {
			values[requirement.Field] = fmt.Sprint(value)
		}
	}
	return t.Fields.Matches(values)
}
