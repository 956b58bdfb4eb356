package provider

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/function"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"terraform-provider-k8s/internal/readiness/display"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/manifest"
)

type diffFunction struct{}

func (diffFunction) Metadata(_ context.Context, _ function.MetadataRequest, resp *function.MetadataResponse) {
	resp.Name = "diff"
}

func (diffFunction) Definition(_ context.Context, _ function.DefinitionRequest, resp *function.DefinitionResponse) {
	resp.Definition = function.Definition{
		Summary: "Compares a manifest with live objects, with no cluster",
		MarkdownDescription: "Returns the differences between a manifest and live objects, as a list of `{object, path, desired, live}` " +
			"like the `differences` of `k8s_wait_ready`. Only the values of Secrets are hidden, because Terraform marks the result as " +
			"sensitive if an argument is. If either argument holds several objects, they are paired by kind, namespace and name. " +
			"An object that is not live is one difference with an empty path.",
		Parameters: []function.Parameter{
			function.StringParameter{Name: "desired", MarkdownDescription: "The manifest, as YAML or JSON."},
			function.StringParameter{Name: "live", MarkdownDescription: "The live objects, as YAML or JSON."},
		},
		Return: function.ListReturn{ElementType: differenceType},
	}
}

func (diffFunction) Run(ctx context.Context, req function.RunRequest, resp *function.RunResponse) {
	var desiredText, liveText string
	resp.Error = req.Arguments.Get(ctx, &desiredText, &liveText)
	if resp.Error != nil {
		return
	}
	desired, err := parseAny(desiredText)
	if err != nil {
		resp.Error = function.NewArgumentFuncError(0, display.Line(err.Error()))
		return
	}
	live, err := parseAny(liveText)
	if err != nil {
		resp.Error = function.NewArgumentFuncError(1, display.Line(err.Error()))
		return
	}
	resp.Error = resp.Result.Set(ctx, differenceList(compareAll(desired, live)))
}

// parseAny reads a lone object, which need have no name, or else a manifest.
func parseAny(text string) ([]*unstructured.Unstructured, error) {
	obj, notOne := manifest.ParseOne(text)
	if notOne == nil {
		return []*unstructured.Unstructured{obj}, nil
	}
	parsed, err := manifest.Parse(text)
	if err == nil && len(parsed) == 0 {
		err = notOne
	}
	objects := make([]*unstructured.Unstructured, len(parsed))
	for i, obj := range parsed {
		objects[i] = obj.Unstructured
	}
	return objects, err
}

// compareAll compares each desired object with its live counterpart.
func compareAll(desired, live []*unstructured.Unstructured) []manifest.Difference {
	byName := map[kube.Ref][]*unstructured.Unstructured{}
	for _, obj := range live {
		key := pairingKey(obj)
		byName[key] = append(byName[key], obj)
	}
	// Two lone objects of one kind are compared whatever their names.
	lonePair := len(desired) == 1 && len(live) == 1 && pairingKey(desired[0]).Kind == pairingKey(live[0]).Kind

	var all []manifest.Difference
	for _, want := range desired {
		got := inNamespace(byName[pairingKey(want)], want.GetNamespace())
		if lonePair {
			got = live[0]
		}
		ref := refOf(want)
		if got == nil {
			all = append(all, manifest.Difference{Object: ref.Key(), Desired: "(present)", Live: "(absent)"})
			continue
		}
		ref.Kind = refOf(got).Kind
		ref.Namespace = cmp.Or(got.GetNamespace(), ref.Namespace)
		for _, d := range manifest.Compare(want, got, manifest.Options{Values: manifest.ValuesAll}) {
			d.Object = ref.Key()
			all = append(all, d)
		}
	}
	slices.SortStableFunc(all, func(a, b manifest.Difference) int { return cmp.Compare(a.Object, b.Object) })
	return all
}

// refOf names an object, with a built-in kind spelt as the API spells it.
func refOf(obj *unstructured.Unstructured) kube.Ref {
	kind := manifest.CanonicalKind(obj)
	if stable, found := kube.Stable(kind, obj.GetAPIVersion()); found {
		kind = stable.Kind
	}
	return kube.Ref{Group: obj.GroupVersionKind().Group, Kind: kind, Namespace: obj.GetNamespace(), Name: obj.GetName()}
}

// pairingKey leaves out the case of the kind, and the namespace, which either side may omit.
func pairingKey(obj *unstructured.Unstructured) kube.Ref {
	ref := refOf(obj)
	ref.Kind = strings.ToLower(ref.Kind)
	ref.Namespace = ""
	return ref
}

// inNamespace returns the first object that is in a namespace, or nil. An empty namespace matches any.
func inNamespace(objects []*unstructured.Unstructured, namespace string) *unstructured.Unstructured {
	for _, obj := range objects {
		if namespace == "" || obj.GetNamespace() == "" || obj.GetNamespace() == namespace {
			return obj
		}
	}
	return nil
}
