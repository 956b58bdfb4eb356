package main

import (
	"context"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
)

const (
	crdPath  = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
	crdCount = 50
)

// widgetCRD is labelled with its group, so that a group's CRDs can be listed and deleted together.
func widgetCRD(group, kind string) string {
	return fmt.Sprintf(`{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
  "metadata": {"name": "%[3]ss.%[1]s", "labels": {"group": %[1]q}},
  "spec": {"group": %[1]q, "scope": "Namespaced", "names": {"kind": %[2]q, "plural": "%[3]ss"},
    "versions": [{"name": "v1", "served": true, "storage": true, "subresources": {"status": {}},
      "schema": {"openAPIV3Schema": {"type": "object", "properties": {
        "spec": {"type": "object", "properties": {"size": {"type": "integer"}, "colour": {"type": "string"}}},
        "status": {"type": "object", "properties": {
          "observedGeneration": {"type": "integer"},
          "conditions": {"type": "array", "items": {"type": "object", "properties": {
            "type": {"type": "string"}, "status": {"type": "string"}, "reason": {"type": "string"}}}}}}}}}}]}}`,
		group, kind, strings.ToLower(kind))
}

type condition struct{ Type, Status string }

// conditioned is any object with conditions.
type conditioned struct {
	Status struct{ Conditions []condition }
}

func (c conditioned) is(conditionType string) bool {
	return slices.Contains(c.Status.Conditions, condition{conditionType, "True"})
}

// installCRDs returns once discovery lists them all.
func (a *api) installCRDs(ctx context.Context, group string, crds []string) error {
	if err := inParallel(len(crds), func(i int) error { return a.create(ctx, crdPath, crds[i]) }); err != nil {
		return err
	}
	return poll(ctx, func() error { return a.checkServed(ctx, group, len(crds)) })
}

func (a *api) checkServed(ctx context.Context, group string, want int) error {
	var discovery struct{ Resources []struct{ Name string } }
	if err := a.call(ctx, http.MethodGet, "/apis/"+group+"/v1", "", &discovery); err != nil {
		return err
	}
	// Each kind is listed with its status subresource.
	if got := len(discovery.Resources) / 2; got != want {
		return fmt.Errorf("%s serves %d kinds, and not %d", group, got, want)
	}
	return nil
}

func (a *api) removeCRDs(ctx context.Context, group string) error {
	path := crdPath + "?labelSelector=group%3D" + group
	var list struct {
		Items []struct{ Metadata struct{ Name string } }
	}
	if err := a.call(ctx, http.MethodDelete, path, "", nil); err != nil {
		return err
	}
	return poll(ctx, func() error {
		if err := a.call(ctx, http.MethodGet, path, "", &list); err != nil || len(list.Items) == 0 {
			return err
		}
		return fmt.Errorf("the CRD %s has not gone", list.Items[0].Metadata.Name)
	})
}

type installer func(group string, crds []string) (sample, error)

// installing gives each run a new group, and removes it, since a server slows as CRDs are added.
func (b *bench) installing(ctx context.Context, install installer) trial {
	return func(int) (sample, error) {
		group := b.unique("crds") + ".example.com"
		crds := make([]string, crdCount)
		for i := range crds {
			crds[i] = widgetCRD(group, fmt.Sprintf("Part%d", i))
		}
		s, err := install(group, crds)
		if err != nil {
			return s, err
		}
		return s, b.api.removeCRDs(ctx, group)
	}
}

func (b *bench) crds(ctx context.Context) ([]row, error) {
	const separator = "\n---\n"
	gate := func(group string, crds []string) (sample, error) {
		s, err := b.newWorkspace(plain, module{plugin: ours, objects: len(crds), manifest: strings.Join(crds, separator), hcl: `
resource "k8s_crd_established" "bench" {
  manifest = file("manifest.yaml")
}`}).apply(ctx).wait()
		if err != nil {
			return s, err
		}
		return s, b.api.checkServed(ctx, group, len(crds))
	}
	kubectl := func(group string, crds []string) (sample, error) {
		file := filepath.Join(b.dir, group+".json")
		if err := writeFiles(map[string][]byte{file: []byte(strings.Join(crds, "\n"))}); err != nil {
			return sample{}, err
		}
		applied, err := b.startKubectl(ctx, plain, "apply", "--server-side", "--filename", file).expect(len(crds), "serverside-applied").wait()
		if err != nil {
			return sample{}, err
		}
		waited, err := b.startKubectl(ctx, plain, "wait", "--for=condition=Established", "--timeout=5m", "--filename", file).
			expect(len(crds), "condition met").wait()
		return sample{seconds: applied.seconds + waited.seconds, requests: applied.requests + waited.requests}, err
	}
	floor := func(group string, crds []string) (sample, error) {
		return timed(func() error { return b.api.installCRDs(ctx, group, crds) })(0)
	}
	manifest := func(_ string, crds []string) (sample, error) {
		return b.newWorkspace(plain, module{plugin: peer, objects: len(crds), manifest: "[" + strings.Join(crds, ",") + "]", hcl: `
resource "kubernetes_manifest" "bench" {
  for_each = { for crd in jsondecode(file("manifest.yaml")) : crd.metadata.name => crd }
  manifest = each.value
  wait {
    condition {
      type   = "Established"
      status = "True"
    }
  }
}`}).apply(ctx).wait()
	}

	got, err := interleave(b.runs, b.installing(ctx, gate), b.installing(ctx, kubectl), b.installing(ctx, floor))
	if err != nil {
		return nil, err
	}
	result := faster("Install 50 CRDs until served", got[0].seconds, "`kubectl apply --server-side` and `kubectl wait`", got[1].seconds, 3).
		beside("raw requests", duration(got[2].seconds))
	result.value += fmt.Sprintf(", %d requests", got[0].requests)
	result.peers[0] += fmt.Sprintf(", %d requests", got[1].requests)
	if b.slow {
		s, err := b.installing(ctx, manifest)(0)
		if err != nil {
			return nil, err
		}
		result = result.beside("`kubernetes_manifest`", duration(s.seconds))
	}
	return []row{result}, nil
}
