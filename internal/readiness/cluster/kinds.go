package cluster

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Kind is a kind as one version of the API serves it.
type Kind struct {
	Group, Version, Kind, Resource string
	Namespaced                     bool
	// NoStatus is set when discovery shows no status subresource.
	NoStatus bool
}

// The kinds that are read without being looked up. Each has been stable since Kubernetes 1.23.
var (
	Pods           = Kind{Version: "v1", Kind: "Pod", Resource: "pods", Namespaced: true}
	Events         = Kind{Version: "v1", Kind: "Event", Resource: "events", Namespaced: true}
	Secrets        = Kind{Version: "v1", Kind: "Secret", Resource: "secrets", Namespaced: true}
	Services       = Kind{Version: "v1", Kind: "Service", Resource: "services", Namespaced: true}
	ReplicaSets    = Kind{Group: "apps", Version: "v1", Kind: "ReplicaSet", Resource: "replicasets", Namespaced: true}
	EndpointSlices = Kind{Group: "discovery.k8s.io", Version: "v1", Kind: "EndpointSlice", Resource: "endpointslices", Namespaced: true}
	Autoscalers    = Kind{Group: "autoscaling", Version: "v2", Kind: "HorizontalPodAutoscaler", Resource: "horizontalpodautoscalers", Namespaced: true}
	StorageClasses = Kind{Group: "storage.k8s.io", Version: "v1", Kind: "StorageClass", Resource: "storageclasses"}
	CRDs           = Kind{Group: "apiextensions.k8s.io", Version: "v1", Kind: "CustomResourceDefinition", Resource: "customresourcedefinitions"}
)

// GroupKind names the kind in all its versions.
func (k Kind) GroupKind() schema.GroupKind {
	return schema.GroupKind{Group: k.Group, Kind: k.Kind}
}

// APIVersion is the kind's apiVersion.
func (k Kind) APIVersion() string {
	return schema.GroupVersion{Group: k.Group, Version: k.Version}.String()
}

// Path is the path of one object, or of the collection if name is empty.
func (k Kind) Path(namespace, name string) []string {
	path := versionPath(k.Group, k.Version)
	if k.Namespaced && namespace != "" {
		path = append(path, "namespaces", namespace)
	}
	path = append(path, k.Resource)
	if name != "" {
		path = append(path, name)
	}
	return path
}

func versionPath(group, version string) []string {
	if group == "" {
		return []string{"api", version}
	}
	return []string{"apis", group, version}
}

// Grant words the permission to use some verbs on the kind, for Request.Grant.
func (k Kind) Grant(verbs, namespace string) string {
	what := verbs + " on " + schema.GroupResource{Group: k.Group, Resource: k.Resource}.String()
	if k.Namespaced && namespace != "" {
		return fmt.Sprintf("%s in namespace %q", what, namespace)
	}
	return what + " cluster-wide"
}

// Heavy reports whether the kind's objects are too large or too secret to list with their bodies.
func (k Kind) Heavy() bool {
	return k.Group == "" && (k.Kind == "Secret" || k.Kind == "ConfigMap") || k.GroupKind() == CRDs.GroupKind()
}

// Catalog is what discovery showed at one time.
type Catalog struct {
	// entries keeps each group's versions in the server's order of preference.
	entries []catalogEntry
	// silent holds the group versions whose server did not answer.
	silent []schema.GroupVersion
}

type catalogEntry struct {
	Kind
	// names are the spellings that kubectl takes, in lower case: kind, plural, singular, short names.
	names    []string
	listable bool
}

// Find returns the kinds that a name could mean, each at its preferred version. The name may be any
// spelling that kubectl takes. An apiVersion narrows it to one group, and to that version if served.
func (c *Catalog) Find(name, apiVersion string) []Kind {
	wanted, _ := schema.ParseGroupVersion(apiVersion) // a malformed one matches nothing
	short, qualifier, _ := strings.Cut(strings.ToLower(name), ".")
	var found []Kind
	// As in kubectl, a short name counts only if nothing has that name in full.
	for _, spellings := range []func(catalogEntry) []string{
		func(e catalogEntry) []string { return e.names[:3] },
		func(e catalogEntry) []string { return e.names[3:] },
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

// inGroup matches what follows the first dot of a name: a group, its first labels, or a version and
// a group.
func (e catalogEntry) inGroup(qualifier string) bool {
	return qualifier == "" || qualifier == e.Version+"."+e.Group || strings.HasPrefix(e.Group+".", qualifier+".")
}

// Serves reports whether discovery lists a resource at a version.
func (c *Catalog) Serves(resource schema.GroupVersionResource) bool {
	return slices.ContainsFunc(c.entries, func(e catalogEntry) bool {
		return e.Resource == resource.Resource && e.Version == resource.Version && e.Group == resource.Group
	})
}

// Listable reports whether objects of the kind can be listed. Reviews and bindings are never stored.
func (c *Catalog) Listable(kind Kind) bool {
	return slices.ContainsFunc(c.entries, func(e catalogEntry) bool { return e.Kind == kind && e.listable })
}

// Silent reports whether a group's server failed to say what it serves.
func (c *Catalog) Silent(group string) bool {
	return slices.ContainsFunc(c.silent, func(gv schema.GroupVersion) bool { return gv.Group == group })
}

// Kinds lists every kind once, by group and name.
func (c *Catalog) Kinds() []Kind {
	kinds := make([]Kind, len(c.entries))
	for i, e := range c.entries {
		kinds[i] = e.Kind
	}
	slices.SortStableFunc(kinds, func(a, b Kind) int { return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Kind, b.Kind)) })
	return slices.CompactFunc(kinds, func(a, b Kind) bool { return a.GroupKind() == b.GroupKind() })
}
