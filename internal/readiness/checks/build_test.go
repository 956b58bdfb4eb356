package checks

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"terraform-provider-k8s/internal/readiness/helm"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/manifest"
)

// describe words a set: a line for each check, with "!" if it is required, and one for each query.
func describe(p *Set) string {
	var lines []string
	for id, c := range p.Checks {
		line := map[bool]string{true: "!"}[c.Required] + id.String()
		if c.Object != nil {
			for _, criteria := range c.Object.Criteria {
				line += " " + string(cmp.Or(criteria.Until, "ready"))
			}
		}
		lines = append(lines, line)
	}
	for _, q := range p.SelectorGroups {
		if q.Query != nil {
			lines = append(lines, "list "+q.Query.Kind.Resource)
		}
	}
	slices.Sort(lines)
	return strings.Join(lines, "; ")
}

func TestBuild(t *testing.T) {
	objects, err := manifest.Parse(`
{apiVersion: v1, kind: Pod, metadata: {name: a, labels: {tier: web}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: b, namespace: other}}`)
	if err != nil {
		t.Fatal(err)
	}
	exists, skip := Criteria{Until: UntilExists}, Criteria{Until: UntilSkip}
	web := labels.SelectorFromSet(labels.Set{"tier": "web"})
	for name, c := range map[string]struct {
		spec    Spec
		release *helm.Deployed
		want    string
	}{
		"a name":     {Spec{Targets: []Target{{Kind: "pods", Name: "a"}}}, nil, "!Pod ns/a ready"},
		"a selector": {Spec{Targets: []Target{{Kind: "Pod", Labels: web}}}, nil, "!Pod ns/tier=web; list pods"},
		"a manifest": {Spec{Manifest: objects}, nil, "!Pod ns/a ready; !Pod other/b ready"},
		"a kind beside a manifest lists nothing": {
			Spec{Manifest: objects, Targets: []Target{{Kind: "Pod", Criteria: exists}}}, nil, "!Pod ns/*; Pod ns/a exists; Pod other/b exists",
		},
		"a name beats a skip": {
			Spec{Manifest: objects, Targets: []Target{{Kind: "Pod", Criteria: skip}, {Kind: "Pod", Name: "a", Criteria: exists}}}, nil, "!Pod ns/a exists",
		},
		"a kind that is not known has no goal": {Spec{Targets: []Target{{Kind: "Widget.example.com", Name: "a"}}}, nil, "!Widget.example.com ns/a"},
		"a release that is not deployed":       {Spec{Release: "shop", Manifest: objects}, nil, "!Release.helm.sh ns/shop"},
		"one that is":                          {Spec{Release: "shop"}, &helm.Deployed{Objects: objects[:1]}, "!Pod ns/a ready; !Release.helm.sh ns/shop"},
	} {
		c.spec.Namespace = "ns"
		if got := describe(Build(&c.spec, nil, c.release)); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestSelectorGroups(t *testing.T) {
	for name, c := range map[string]struct {
		target    Target
		tally     Tally
		met, lost bool
	}{
		"all are ready":           {Target{}, Tally{All: 2, Ready: 2}, true, false},
		"one has failed":          {Target{}, Tally{All: 2, Ready: 1, Fatal: 1}, false, true},
		"min_ready excuses it":    {Target{MinReady: new(1)}, Tally{All: 2, Ready: 1, Fatal: 1}, true, false},
		"too many have failed":    {Target{MinReady: new(2)}, Tally{All: 3, Fatal: 2}, false, true},
		"more are bound to match": {Target{MinReady: new(2), MinCount: new(4)}, Tally{All: 3, Fatal: 2}, false, false},
	} {
		if q := (SelectorGroup{Target: &c.target}); q.Met(c.tally) != c.met || q.Lost(c.tally) != c.lost {
			t.Errorf("%s: met is %t and lost is %t", name, q.Met(c.tally), q.Lost(c.tally))
		}
	}
}

func TestResolve(t *testing.T) {
	var discovery kube.Discovery
	for _, group := range []string{"a.io", "b.io"} {
		discovery.Add(schema.GroupVersion{Group: group, Version: "v1"}, metav1.APIResource{Name: "widgets", Kind: "Widget", Verbs: []string{"list"}}, true)
	}
	for ref, want := range map[KindRef]string{
		{Name: "widgets.a.io"}: "",
		{Name: "Widget"}:       "AmbiguousKind",
		{Name: "Widget", APIVersion: "a.io/v2", exact: true}: "VersionNotServed",
		{Name: "Gadget"}: "KindNotFound",
		{Name: "Sprocket", APIVersion: "a.io/v1", Absent: true}: "KindGone",
		{Name: "Widgte", APIVersion: "a.io/v1", Absent: true}:   "KindNotFound",
	} {
		if r := Resolve(&discovery, ref, Kinds{}.Of(ref, &Spec{})); r.result.Reason != want || r.Found != (want == "") {
			t.Errorf("%s: got %+v, want %q", ref, r, want)
		}
	}
}
