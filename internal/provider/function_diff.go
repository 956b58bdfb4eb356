package provider

import (
	"cmp"
	"context"
	"slices"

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
		MarkdownDescription: "Returns the list of `{object, path, desired, live}` that `k8s_wait_ready` stores as `differences` with `diff_values = \"all\"`: Terraform itself marks the result if an argument is sensitive. " +
			"If either argument holds several objects, they are paired by kind, namespace and name, and one that is not live " +
			"is a difference with an empty path.",
		Parameters: []function.Parameter{
			function.StringParameter{Name: "desired", MarkdownDescription: "The manifest, as YAML or JSON."},
			function.StringParameter{Name: "live", MarkdownDescription: "The live objects, as YAML or JSON."},
		},
		Return: function.ListReturn{ElementType: differenceType},
	}
}

func (diffFunction) Run(ctx context.Context, req function.RunRequest, resp *function.RunResponse) {
	var texts [2]string
	if resp.Error = req.Arguments.Get(ctx, &texts[0], &texts[1]); resp.Error != nil {
		return
	}
	var sides [2][]*unstructured.Unstructured
	for i, text := range texts {
		var err error
		if sides[i], err = parseAny(text); err != nil {
			resp.Error = function.NewArgumentFuncError(int64(i), display.Line(err.Error()))
			return
		}
	}
	resp.Error = resp.Result.Set(ctx, differenceList(compareAll(sides[0], sides[1])))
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

func compareAll(desired, live []*unstructured.Unstructured) []manifest.Difference {
	refOf := func(obj *unstructured.Unstructured, namespace string) kube.Ref {
		return kube.Ref{Group: obj.GroupVersionKind().Group, Kind: obj.GetKind(), Namespace: namespace, Name: obj.GetName()}
	}
	byName := map[kube.Ref][]*unstructured.Unstructured{}
	for _, obj := range live {
		byName[refOf(obj, "")] = append(byName[refOf(obj, "")], obj)
	}
	var all []manifest.Difference
	for _, want := range desired {
		candidates := byName[refOf(want, "")]
		i := slices.IndexFunc(candidates, func(obj *unstructured.Unstructured) bool {
			return want.GetNamespace() == "" || obj.GetNamespace() == "" || obj.GetNamespace() == want.GetNamespace()
		})
		if len(desired) == 1 && len(live) == 1 && want.GetKind() == live[0].GetKind() {
			candidates, i = live, 0
		}
		if i < 0 {
			all = append(all, manifest.Difference{Object: refOf(want, want.GetNamespace()).Key(), Desired: "(present)", Live: "(absent)"})
			continue
		}
		for _, d := range manifest.Compare(want, candidates[i], manifest.Options{Values: manifest.ValuesAll}) {
			d.Object = refOf(want, cmp.Or(candidates[i].GetNamespace(), want.GetNamespace())).Key()
			all = append(all, d)
		}
	}
	slices.SortStableFunc(all, func(a, b manifest.Difference) int { return cmp.Compare(a.Object, b.Object) })
	return all
}
