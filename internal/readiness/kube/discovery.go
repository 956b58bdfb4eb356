package kube

import (
	"cmp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Discovery is what discovery showed at one time.
type Discovery struct {
	// entries keeps each group's versions in the server's order of preference.
	entries []discoveryEntry
	// Stale holds the group versions whose server did not answer.
	Stale []schema.GroupVersion
}

type discoveryEntry struct {
	Kind
	// names are the spellings that kubectl takes, in lower case: kind, plural, singular, short names.
	names    []string
	listable bool
}

// Find returns the kinds that a name could mean, each at its preferred version. The name may be any
// spelling that kubectl takes. An apiVersion narrows it to one group, and to that version if served.
func (c *Discovery) Find(name, apiVersion string) []Kind {
	wanted, _ := schema.ParseGroupVersion(apiVersion) // a malformed one matches nothing
	short, qualifier, _ := strings.Cut(strings.ToLower(name), ".")
	var found []Kind
	// As in kubectl, a short name counts only if nothing has that name in full.
	for _, spellings := range []func(discoveryEntry) []string{
		func(e discoveryEntry) []string { return e.names[:3] },
		func(e discoveryEntry) []string { return e.names[3:] },
	} {
		for _, e := range c.entries {
			if !slices.Contains(spellings(e), short) || !e.inGroup(qualifier) || (apiVersion != "" && e.Group != wanted.Group) {
				continue
			}
			if i := slices.IndexFunc(found, func(k Kind) bool { return k.GroupKind() == e.GroupKind() }); i < 0 {
				found = append(found, e.Kind)
			} else if e.Version == wanted.Version {
				found[i] = e.Kind
			}
		}
		if len(found) > 0 {
			break
		}
	}
	if i := slices.IndexFunc(found, func(k Kind) bool { return qualifier != "" && k.Group == qualifier }); i >= 0 {
		return found[i : i+1]
	}
	return found
}

// Preferred returns a kind at its preferred version, and whether it is served.
func (c *Discovery) Preferred(wanted schema.GroupKind) (Kind, bool) {
	for _, e := range c.entries {
		if e.GroupKind() == wanted {
			return e.Kind, true
		}
	}
	return Kind{}, false
}

// Serves reports whether discovery lists a resource at a version.
func (c *Discovery) Serves(resource schema.GroupVersionResource) bool {
	return slices.ContainsFunc(c.entries, func(e discoveryEntry) bool {
		return e.Resource == resource.Resource && e.Version == resource.Version && e.Group == resource.Group
	})
}

// Listable reports whether objects of the kind can be listed. Reviews and bindings are never stored.
func (c *Discovery) Listable(kind Kind) bool {
	return slices.ContainsFunc(c.entries, func(e discoveryEntry) bool { return e.Kind == kind && e.listable })
}

// Silent reports whether a group's server failed to say what it serves.
func (c *Discovery) Silent(group string) bool {
	return slices.ContainsFunc(c.Stale, func(gv schema.GroupVersion) bool { return gv.Group == group })
}

// Kinds lists every kind once, by group and name.
func (c *Discovery) Kinds() []Kind {
	kinds := make([]Kind, len(c.entries))
	for i, e := range c.entries {
		kinds[i] = e.Kind
	}
	slices.SortStableFunc(kinds, func(a, b Kind) int { return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Kind, b.Kind)) })
	return slices.CompactFunc(kinds, func(a, b Kind) bool { return a.GroupKind() == b.GroupKind() })
}

// inGroup matches what follows the first dot of a name: a group, its first labels, or a version and
// a group.
func (e discoveryEntry) inGroup(qualifier string) bool {
	return qualifier == "" || qualifier == e.Version+"."+e.Group || strings.HasPrefix(e.Group+".", qualifier+".")
}

// Add lists a resource.
func (c *Discovery) Add(gv schema.GroupVersion, r metav1.APIResource, hasStatus bool) {
	kind := strings.ToLower(r.Kind)
	c.entries = append(c.entries, discoveryEntry{
		Kind:     Kind{Group: gv.Group, Version: gv.Version, Kind: r.Kind, Resource: r.Name, Namespaced: r.Namespaced, NoStatus: !hasStatus},
		names:    append([]string{kind, r.Name, cmp.Or(r.SingularName, kind)}, r.ShortNames...),
		listable: slices.Contains(r.Verbs, "list"),
	})
}

// With returns the kinds of both documents.
func (c *Discovery) With(other Discovery) *Discovery {
	return &Discovery{entries: slices.Concat(c.entries, other.entries), Stale: slices.Concat(c.Stale, other.Stale)}
}
