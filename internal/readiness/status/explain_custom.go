package status

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"terraform-provider-k8s/internal/readiness/kube"
)

// These bound what is read to explain one custom resource.
const (
	maxChildKinds = 48
	maxListed     = 64
	maxDepth      = 5
)

// explainCustom follows a custom resource down through what it owns or lists. above holds the
// objects on the way to it, since a Kustomization may list itself.
func explainCustom(view Explorer, n *ResourceStatus, above []types.UID) {
	obj := n.Object
	if above = append(slices.Clip(above), obj.GetUID()); len(above) > maxDepth {
		return
	}
	if len(n.Children) > 0 && n.Pods.Culprit != nil { // the rule has found the pod
		children := slices.Clone(n.Children)
		children[0] = Explain(view, children[0], nil)
		adoptAll(n, children)
		return
	}
	var owned []kube.Query
	served := view.Kinds()
	for _, kind := range slices.Concat(ownedKinds, []kube.Kind{kube.Jobs, kube.PersistentVolumeClaims}, kindsBeside(obj.Kind, served)) {
		owned = append(owned, ownedQuery(kind, obj))
	}
	listed := listedBy(obj, served)
	view.Prefetch(slices.Concat(owned, listed))
	var found []*Object
	for _, q := range owned {
		objects, _ := view.Owned(obj.GetUID(), q)
		found = append(found, withoutEarlierTries(objects, n.State)...)
	}
	for _, q := range listed {
		objects, _ := view.List(q)
		found = append(found, objects...)
	}

	superseded := projectRowFor(obj.Unstructured).superseded
	found = slices.DeleteFunc(found, func(child *Object) bool {
		return child.Own().State == Ready || slices.Contains(above, child.GetUID()) || superseded != nil && superseded(obj, child)
	})
	slices.SortFunc(found, func(a, b *Object) int {
		return cmp.Or(cmp.Compare(blameRank(a), blameRank(b)), b.GetCreationTimestamp().Compare(a.GetCreationTimestamp().Time), byName(a, b))
	})
	var children []ResourceStatus
	for _, child := range found[:min(len(found), maxChildren)] {
		c := kindRule(scope{view, &Options{}, &Memory{}}, child)
		switch {
		case c.State == Ready || c.Read != Answered || c.Class == Unrecognized:
			continue
		case kube.BuiltIn(child.Kind.Group):
			c = Explain(view, c, nil)
		case len(children) == 0:
			explainCustom(view, &c, above)
		}
		c.Hint = cmp.Or(n.Hint, strings.TrimPrefix(c.Hint, customHintNoStatus)) // advice on a rule is for the gate's own objects
		children = append(children, c)
	}
	slices.SortStableFunc(children, func(a, b ResourceStatus) int { return cmp.Compare(max(a.State, Failing), max(b.State, Failing)) })
	adoptAll(n, children)
}

// blameRank puts last the children that may only be silent by nature.
func blameRank(child *Object) State {
	if own := child.Own(); own.Class != Silent && own.Class != Unrecognized {
		return own.State
	}
	return Ready
}

// withoutEarlierTries drops what has failed before a later sibling was made, while the owner is still trying.
func withoutEarlierTries(siblings []*Object, owner State) []*Object {
	var newest time.Time
	for _, obj := range siblings {
		if made := obj.GetCreationTimestamp().Time; made.After(newest) {
			newest = made
		}
	}
	return slices.DeleteFunc(siblings, func(obj *Object) bool {
		return owner > Failing && obj.Own().State == Failed && obj.GetCreationTimestamp().Time.Before(newest)
	})
}

// kindsBeside returns the kinds of a group, and then those of the other groups of its project.
func kindsBeside(owner kube.Kind, all []kube.Kind) []kube.Kind {
	var own, beside []kube.Kind
	for _, kind := range all {
		switch {
		case kube.BuiltIn(kind.Group), owner.Namespaced && !kind.Namespaced:
		case kind.Group == owner.Group:
			own = append(own, kind)
		case projectOf(kind.Group) == projectOf(owner.Group):
			beside = append(beside, kind)
		}
	}
	own = append(own, beside...)
	return own[:min(len(own), maxChildKinds)]
}

// projectOf returns the domain of a group: cert-manager.io for acme.cert-manager.io. Many projects share k8s.io.
func projectOf(group string) string {
	labels, n := strings.Split(group, "."), 2
	if strings.HasSuffix(group, "k8s.io") {
		n = 3
	}
	return strings.Join(labels[max(0, len(labels)-n):], ".")
}

// listedBy returns a query for each object with a status that a Flux or Argo CD object has applied to this cluster.
func listedBy(obj *Object, served []kube.Kind) (queries []kube.Query) {
	add := func(group, kind, namespace, name string) {
		wanted := schema.GroupKind{Group: group, Kind: kind}
		i := slices.IndexFunc(served, func(k kube.Kind) bool { return k.GroupKind() == wanted })
		if i >= 0 && name != "" && !served[i].ListsMetadataOnly() && (rules[wanted] != nil || !kube.BuiltIn(group)) {
			queries = append(queries, kube.Query{Kind: served[i], Namespace: namespace, Name: name})
		}
	}
	switch destination := customField(obj.Object, "spec.destination"); {
	case strings.HasSuffix(obj.Kind.Group, ".toolkit.fluxcd.io") && customField(obj.Object, "spec.kubeConfig") == nil:
		entries, _ := customField(obj.Object, "status.inventory.entries").([]any)
		for _, entry := range entries {
			if id := strings.Split(customText(entry, "id"), "_"); len(id) == 4 { // namespace, name, group and kind
				add(id[2], id[3], id[0], id[1])
			}
		}
	case obj.Kind.Group == "argoproj.io" && (customText(destination, "server") == "https://kubernetes.default.svc" || customText(destination, "name") == "in-cluster"):
		resources, _ := customField(obj.Object, "status.resources").([]any)
		for _, r := range resources {
			add(customText(r, "group"), customText(r, "kind"), customText(r, "namespace"), customText(r, "name"))
		}
	}
	isWorkload := func(q kube.Query) bool { return q.Kind.Group == "apps" || q.Kind.Group == "batch" }
	workloads := slices.DeleteFunc(slices.Clone(queries), func(q kube.Query) bool { return !isWorkload(q) })
	queries = append(workloads, slices.DeleteFunc(queries, isWorkload)...)
	return queries[:min(len(queries), maxListed)]
}
