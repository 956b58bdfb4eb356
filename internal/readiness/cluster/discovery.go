package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	apidiscovery "k8s.io/api/apidiscovery/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

type catalogCache struct {
	// turn is held by the one caller that is fetching. The others then use what it fetched.
	turn    chan struct{}
	started atomic.Int64

	catalog *Catalog
	fetch   int64 // which of the started fetches gave catalog
	at      time.Time
}

// Catalog returns discovery as it was at most maxAge ago. With 0, it is read after the call began.
func (c *Client) Catalog(ctx context.Context, maxAge time.Duration) (*Catalog, error) {
	cache := &c.kinds
	before := cache.started.Load()
	select {
	case cache.turn <- struct{}{}:
		defer func() { <-cache.turn }()
	case <-ctx.Done():
		return nil, &Error{Message: c.Silence()}
	}
	if cache.catalog != nil && (cache.fetch > before || time.Since(cache.at) < maxAge) {
		return cache.catalog, nil
	}
	fetch, at := cache.started.Add(1), time.Now()
	var core, named Catalog
	var group errgroup.Group
	group.Go(func() error { return c.discover(ctx, "api", &core) })
	group.Go(func() error { return c.discover(ctx, "apis", &named) })
	if err := group.Wait(); err != nil {
		return nil, err
	}
	cache.catalog = &Catalog{entries: slices.Concat(core.entries, named.entries), silent: slices.Concat(core.silent, named.silent)}
	cache.fetch, cache.at = fetch, at
	return cache.catalog, nil
}

// The aggregated document comes from the API server's memory, so a dead APIService cannot stall it.
const acceptAggregated = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList," +
	"application/json;g=apidiscovery.k8s.io;v=v2beta1;as=APIGroupDiscoveryList,application/json"

func (c *Client) discover(ctx context.Context, root string, into *Catalog) error {
	var document struct {
		Kind     string                           `json:"kind"`
		Items    []apidiscovery.APIGroupDiscovery `json:"items"`
		Versions []string                         `json:"versions"`
		Groups   []metav1.APIGroup                `json:"groups"`
	}
	request := Request{Path: []string{root}, Accept: acceptAggregated, Grant: "get on the non-resource URLs /api, /apis and /apis/*"}
	if err := c.DoJSON(ctx, request, &document); err != nil {
		if e := AsError(err); e.Fault == NotFound || e.Fault == Rejected {
			return &Error{Message: "the server at " + c.base.Host + " does not serve the Kubernetes API: " + e.Message}
		}
		return err
	}
	var versions []schema.GroupVersion
	for _, version := range document.Versions {
		versions = append(versions, schema.GroupVersion{Version: version})
	}
	for _, group := range document.Groups {
		for _, version := range group.Versions {
			versions = append(versions, schema.GroupVersion{Group: group.Name, Version: version.Version})
		}
	}
	c.discoverEach(ctx, versions, into)
	for _, group := range document.Items {
		for _, version := range group.Versions {
			into.addAggregated(schema.GroupVersion{Group: group.Name, Version: version.Version}, version)
		}
	}
	return nil
}

func (c *Catalog) addAggregated(gv schema.GroupVersion, version apidiscovery.APIVersionDiscovery) {
	if version.Freshness == apidiscovery.DiscoveryFreshnessStale {
		c.silent = append(c.silent, gv)
	}
	for _, r := range version.Resources {
		if r.ResponseKind == nil || r.ResponseKind.Kind == "" {
			continue
		}
		c.add(gv, metav1.APIResource{
			Name: r.Resource, SingularName: r.SingularResource, Kind: r.ResponseKind.Kind,
			Namespaced: r.Scope == apidiscovery.ScopeNamespace, ShortNames: r.ShortNames, Verbs: r.Verbs,
		}, slices.ContainsFunc(r.Subresources, func(s apidiscovery.APISubresourceDiscovery) bool { return s.Subresource == "status" }))
	}
}

// discoverEach asks for each group version in turn, as servers before Kubernetes 1.27 need.
func (c *Client) discoverEach(ctx context.Context, versions []schema.GroupVersion, into *Catalog) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	lists, errs := make([][]metav1.APIResource, len(versions)), make([]error, len(versions))
	var group errgroup.Group
	group.SetLimit(parallelReads)
	for i, gv := range versions {
		group.Go(func() error {
			lists[i], errs[i] = c.Resources(ctx, gv)
			return nil
		})
	}
	_ = group.Wait() // each error is in errs
	for i, gv := range versions {
		if errs[i] != nil && !Is(errs[i], NotFound) {
			into.silent = append(into.silent, gv)
		}
		for _, r := range lists[i] {
			if !strings.Contains(r.Name, "/") {
				into.add(gv, r, slices.ContainsFunc(lists[i], func(s metav1.APIResource) bool { return s.Name == r.Name+"/status" }))
			}
		}
	}
}

func (c *Catalog) add(gv schema.GroupVersion, r metav1.APIResource, hasStatus bool) {
	kind := strings.ToLower(r.Kind)
	c.entries = append(c.entries, catalogEntry{
		Kind:     Kind{Group: gv.Group, Version: gv.Version, Kind: r.Kind, Resource: r.Name, Namespaced: r.Namespaced, NoStatus: !hasStatus},
		names:    append([]string{kind, r.Name, cmp.Or(r.SingularName, kind)}, r.ShortNames...),
		listable: slices.Contains(r.Verbs, "list"),
	})
}

// Resources reads the discovery document of one group version.
func (c *Client) Resources(ctx context.Context, gv schema.GroupVersion) ([]metav1.APIResource, error) {
	data, err := c.Do(ctx, Request{Path: versionPath(gv.Group, gv.Version)})
	if err != nil {
		return nil, err
	}
	var list metav1.APIResourceList
	if err := json.Unmarshal(data, &list); err != nil {
		return nil, c.garbled(err)
	}
	return list.APIResources, nil
}

// Unserved returns nil if a server that has finished starting answers 404 on a kind's own path.
// Absence from discovery proves nothing: a restarting server leaves groups out.
func (c *Client) Unserved(ctx context.Context, kind Kind, namespace string) error {
	if err := c.Ready(ctx); err != nil {
		return err
	}
	query := Query{Kind: kind, Namespace: namespace}
	request := query.request()
	request.Accept = acceptMetadataList
	request.Params.Set("limit", "1")
	switch _, err := c.Do(ctx, request); {
	case Is(err, NotFound):
		return nil
	case err != nil:
		return err
	}
	return &Error{Message: "the API server serves " + kind.Resource + ", though discovery does not list it yet"}
}
