package live

import (
	"maps"
	"slices"

	"terraform-provider-k8s/internal/readiness/checks"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/status"
)

// A narrow stream carries nothing unwanted, and a wide one serves many objects with one request.
// These are the numbers of streams above which the next wider one is tried first.
const (
	namesPerNamespace     = 3
	bodiesPerNamespace    = 12
	namespacesPerKind     = 5
	workloadsPerNamespace = 25
	workloadsPerGate      = 100
)

// scopes says which streams objects are read from.
type scopes struct {
	// named has the wide queries for the objects of a kind in a namespace, which are in its KeySet.
	named map[kube.Query]*namedSet
	// selectors are the queries of quorums.
	selectors []kube.Query
	// narrow counts the streams that serve one workload, by kind and by kind and namespace, and the OwnedByCustomResource ones by kind.
	narrow map[kube.Query]int
}

type namedSet struct {
	keys kube.KeySet
	wide []kube.Query
}

func (s scopes) count(f *feed, n int) {
	if f.query.OwnedByCustomResource {
		s.narrow[kube.Query{Kind: f.query.Kind, OwnedByCustomResource: true, Optional: true}] += n
	} else if f.narrow {
		s.narrow[kube.Query{Kind: f.query.Kind}] += n
		s.narrow[kube.Query{Kind: f.query.Kind, Namespace: f.query.Namespace}] += n
	}
}

// Expect chooses the streams for the objects that a plan names.
func (c *Cache) Expect(p *checks.Plan) {
	named, namespaces, bodies := map[kube.Query]*namedSet{}, map[kube.Kind]int{}, false
	for _, check := range p.Checks {
		if g := check.Goal; g != nil {
			query := kube.Query{Kind: g.Kind, Namespace: g.Key.Namespace}
			if named[query] == nil {
				named[query] = &namedSet{keys: kube.KeySet{}}
				namespaces[g.Kind]++
			}
			named[query].keys[g.Key], bodies = true, bodies || g.Criteria[0].Until != status.UntilAbsent
		}
	}
	for query, set := range named {
		switch before := c.scopes.named[query]; {
		case !query.MetadataOnly():
			if namespaces[query.Kind] > namespacesPerKind {
				set.wide = append(set.wide, kube.Query{Kind: query.Kind})
			}
			if len(set.keys) > namesPerNamespace {
				set.wide = append(set.wide, query)
			}
		case before != nil && maps.Equal(before.keys, set.keys):
			named[query] = before // queries compare sets by address, and this keeps its stream
		case len(set.keys) > bodiesPerNamespace: // Secrets and the like are not listed beyond the namespaces that the gate names
			set.wide = []kube.Query{{Kind: query.Kind, Namespace: query.Namespace, NameFilter: &set.keys, FullObjects: bodies}}
		}
	}
	c.scopes.named, c.scopes.selectors = named, nil
	for _, q := range p.SelectorGroups {
		if q.Query != nil {
			c.scopes.selectors = append(c.scopes.selectors, *q.Query)
		}
	}
}

func (c *Cache) objectQueries(kind kube.Kind, key kube.Key) []kube.Query {
	query := kube.Query{Kind: kind, Namespace: key.Namespace, Name: key.Name}
	if set := c.scopes.named[kube.Query{Kind: kind, Namespace: key.Namespace}]; set != nil && set.keys[key] {
		return append(slices.Clip(set.wide), query)
	}
	// Of the selectors that match it, one that fetches bodies serves them all.
	for _, selector := range c.scopes.selectors {
		if selector.Kind == kind && c.Objects(selector)[key] != nil && (query.Name != "" || selector.FullObjects) {
			query = selector
		}
	}
	return []kube.Query{query}
}

// childQueries selects a workload's children on the server, until there are so many workloads that
// they are better served by one stream.
func (c *Cache) childQueries(q kube.Query) (queries []kube.Query) {
	everywhere, namespace := kube.Query{Kind: q.Kind}, kube.Query{Kind: q.Kind, Namespace: q.Namespace}
	if wide := (kube.Query{Kind: q.Kind, OwnedByCustomResource: true, Optional: true}); q.OwnedByCustomResource && c.feeds[q] == nil && (c.feeds[wide] != nil || c.scopes.narrow[wide] >= namespacesPerKind) {
		return []kube.Query{wide, q}
	} else if q.Labels == "" || c.feeds[q] != nil {
		return []kube.Query{q}
	}
	if c.feeds[everywhere] != nil || c.feeds[namespace] == nil && c.scopes.narrow[everywhere] >= workloadsPerGate {
		queries = append(queries, everywhere)
	}
	if c.feeds[namespace] != nil || c.scopes.narrow[namespace] >= workloadsPerNamespace {
		queries = append(queries, namespace)
	}
	return append(queries, q)
}
