package cluster

import (
	"context"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	apidiscovery "k8s.io/api/apidiscovery/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"terraform-provider-k8s/internal/readiness/kube"
)

// Discovery returns discovery as it was at most maxAge ago. With 0, it is read after the call began.
func (c *Client) Discovery(ctx context.Context, maxAge time.Duration) (*kube.Discovery, error) {
	return shared(ctx, c, "discovery", maxAge, func() (*kube.Discovery, error) {
		var core, named kube.Discovery
		var group errgroup.Group
		group.Go(func() error { return c.discover(ctx, "api", &core) })
		group.Go(func() error { return c.discover(ctx, "apis", &named) })
		err := group.Wait()
		return core.With(named), err
	})
}

// The aggregated document comes from the API server's memory, so a dead APIService cannot stall it.
const acceptAggregated = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList," +
	"application/json;g=apidiscovery.k8s.io;v=v2beta1;as=APIGroupDiscoveryList,application/json"

func (c *Client) discover(ctx context.Context, root string, into *kube.Discovery) error {
	var document struct {
		Kind     string                           `json:"kind"`
		Items    []apidiscovery.APIGroupDiscovery `json:"items"`
		Versions []string                         `json:"versions"`
		Groups   []metav1.APIGroup                `json:"groups"`
	}
	request := kube.Request{Path: []string{root}, Accept: acceptAggregated, Grant: "get on the non-resource URLs /api, /apis and /apis/*"}
	if err := c.DoJSON(ctx, request, &document); err != nil {
		if e := kube.AsError(err); e.Fault == kube.NotFound || e.Fault == kube.BadRequest {
			return &kube.Error{Message: "the server at " + c.base.Host + " does not serve the Kubernetes API: " + e.Message}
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
			addAggregated(into, schema.GroupVersion{Group: group.Name, Version: version.Version}, version)
		}
	}
	return nil
}

func addAggregated(c *kube.Discovery, gv schema.GroupVersion, version apidiscovery.APIVersionDiscovery) {
	if version.Freshness == apidiscovery.DiscoveryFreshnessStale {
		c.Stale = append(c.Stale, gv)
	}
	for _, r := range version.Resources {
		if r.ResponseKind == nil || r.ResponseKind.Kind == "" {
			continue
		}
		c.Add(gv, metav1.APIResource{
			Name: r.Resource, SingularName: r.SingularResource, Kind: r.ResponseKind.Kind,
			Namespaced: r.Scope == apidiscovery.ScopeNamespace, ShortNames: r.ShortNames, Verbs: r.Verbs,
		}, slices.ContainsFunc(r.Subresources, func(s apidiscovery.APISubresourceDiscovery) bool { return s.Subresource == "status" }))
	}
}

// discoverEach asks for each group version in turn, as servers before Kubernetes 1.27 need.
func (c *Client) discoverEach(ctx context.Context, versions []schema.GroupVersion, into *kube.Discovery) {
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
		if errs[i] != nil && !kube.Is(errs[i], kube.NotFound) {
			into.Stale = append(into.Stale, gv)
		}
		for _, r := range lists[i] {
			if !strings.Contains(r.Name, "/") {
				into.Add(gv, r, slices.ContainsFunc(lists[i], func(s metav1.APIResource) bool { return s.Name == r.Name+"/status" }))
			}
		}
	}
}

// Resources reads the discovery document of one group version.
func (c *Client) Resources(ctx context.Context, gv schema.GroupVersion) ([]metav1.APIResource, error) {
	return shared(ctx, c, "discovery of "+gv.String(), 0, func() ([]metav1.APIResource, error) {
		var list metav1.APIResourceList
		err := c.DoJSON(ctx, kube.Request{Path: kube.VersionPath(gv.Group, gv.Version)}, &list)
		return list.APIResources, err
	})
}

// Schemas returns what OpenAPI v3 published for each kind of a group version, at most maxAge ago.
func (c *Client) Schemas(ctx context.Context, gv schema.GroupVersion, maxAge time.Duration) (map[string]map[string]any, error) {
	return shared(ctx, c, "schemas of "+gv.String(), maxAge, func() (map[string]map[string]any, error) {
		var document struct {
			Components struct {
				Schemas map[string]map[string]any `json:"schemas"`
			} `json:"components"`
		}
		request := kube.Request{Path: []string{"openapi", "v3", "apis", gv.Group, gv.Version}, Grant: "get on the non-resource URL /openapi/*"}
		err := c.DoJSON(ctx, request, &document)
		schemas := map[string]map[string]any{}
		for _, s := range document.Components.Schemas {
			kinds, _ := s["x-kubernetes-group-version-kind"].([]any)
			for _, item := range kinds {
				gvk, _ := item.(map[string]any)
				if kind, ok := gvk["kind"].(string); ok && gvk["group"] == gv.Group && gvk["version"] == gv.Version {
					schemas[kind] = s
				}
			}
		}
		return schemas, err
	})
}

// Unserved returns nil if a server that has finished starting answers 404 on a kind's own path.
// Absence from discovery proves nothing: a restarting server leaves groups out.
func (c *Client) Unserved(ctx context.Context, kind kube.Kind, namespace string) error {
	if err := c.Ready(ctx); err != nil {
		return err
	}
	switch _, _, err := c.Names(ctx, kind, namespace, 1); {
	case kube.Is(err, kube.NotFound):
		return nil
	case err != nil:
		return err
	}
	return &kube.Error{Message: "the API server serves " + kind.Resource + ", though discovery does not list it yet"}
}
