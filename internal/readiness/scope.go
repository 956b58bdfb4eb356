package readiness

import (
	"maps"

	"terraform-provider-k8s/internal/readiness/kube"
)

// A narrow stream carries nothing unwanted, and a wide one serves many objects with one request.
// These are the numbers of streams above which the next wider one is tried first.
const (
	namesPerNamespace      = 3
	heavyNamesPerNamespace = 12
	namespacesPerKind      = 5
	workloadsPerNamespace  = 25
	workloadsPerGate       = 100
)

// planQueries decides which streams the named objects are read from.
func (p *planner) planQueries() {
	byKind := map[kube.Kind]map[string][]*subject{}
	for _, s := range p.named {
		if byKind[s.kind] == nil {
			byKind[s.kind] = map[string][]*subject{}
		}
		byKind[s.kind][s.Namespace] = append(byKind[s.kind][s.Namespace], s)
	}
	for kind, byNamespace := range byKind {
		most := namesPerNamespace
		if kind.ListsMetadataOnly() {
			most = heavyNamesPerNamespace
		}
		// Secrets and the like are not listed beyond the namespaces that the gate names.
		everywhere := len(byNamespace) > namespacesPerKind && !kind.ListsMetadataOnly()
		for namespace, subjects := range byNamespace {
			var wide []kube.Query
			if everywhere {
				wide = append(wide, kube.Query{Kind: kind})
			}
			if len(subjects) > most {
				wide = append(wide, p.namespaceQuery(kind, namespace, subjects))
			}
			for _, s := range subjects {
				s.queries = append(append(s.queries, wide...), kube.Query{Kind: kind, Namespace: namespace, Name: s.Name})
			}
		}
	}
}

func (p *planner) namespaceQuery(kind kube.Kind, namespace string, subjects []*subject) kube.Query {
	query := kube.Query{Kind: kind, Namespace: namespace}
	if !kind.ListsMetadataOnly() {
		return query
	}
	only := kube.KeySet{}
	for _, s := range subjects {
		only[s.key()] = true
	}
	query.Only, query.Bodies = &only, !p.spec.Gone
	// Queries compare sets by address, so the last plan's is reused to keep its stream.
	for open := range p.feeds {
		if open.Kind == kind && open.Only != nil && maps.Equal(*open.Only, only) {
			return open
		}
	}
	return query
}

func (s *subject) key() kube.Key {
	return kube.Key{Namespace: s.Namespace, Name: s.Name}
}

// childScope is how widely a workload's children are listed. It is chosen once.
type childScope struct {
	chosen, namespace, everywhere bool
}

// childScopes counts the workloads that have streams of their own.
type childScopes struct {
	byNamespace map[string]int
	total       int
}

// childQueries selects a workload's children on the server, until there are so many workloads that
// they are better served by one stream.
func (g *gate) childQueries(s *subject, kind kube.Kind, selector string) []kube.Query {
	if c := &g.children; !s.childScope.chosen {
		if c.byNamespace == nil {
			c.byNamespace = map[string]int{}
		}
		s.childScope = childScope{chosen: true, namespace: c.byNamespace[s.Namespace] >= workloadsPerNamespace, everywhere: c.total >= workloadsPerGate}
		c.byNamespace[s.Namespace]++
		c.total += one(!s.childScope.namespace)
	}
	var queries []kube.Query
	if s.childScope.everywhere {
		queries = append(queries, kube.Query{Kind: kind})
	}
	if s.childScope.namespace {
		selector = ""
	}
	return append(queries, kube.Query{Kind: kind, Namespace: s.Namespace, Labels: selector})
}
