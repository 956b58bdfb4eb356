package provider

import (
	"cmp"
	"reflect"
	"slices"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"terraform-provider-k8s/internal/readiness/checks"
	"terraform-provider-k8s/internal/readiness/helm"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/manifest"
	"terraform-provider-k8s/internal/readiness/status"
)

const (
	defaultNamespace   = "default"
	defaultTimeout     = 5 * time.Minute
	defaultErrorWindow = 30 * time.Second
	defaultLogLines    = 20

	onUnknownPass = "pass"
	onFailureWarn = "warn"
)

// selectArguments say which objects are meant, and for how long to try.
type selectArguments struct {
	Object    types.List   `tfsdk:"object"`
	Manifest  types.String `tfsdk:"manifest"`
	Namespace types.String `tfsdk:"namespace"`
	Timeout   types.String `tfsdk:"timeout"`
}

func namespaceAttribute() schema.StringAttribute {
	return defaultString(defaultNamespace, "The namespace of objects that name none.")
}

func timeoutAttribute(fallback time.Duration) schema.StringAttribute {
	return defaultDuration(fallback, "How long the whole wait may take, connecting included.")
}

func errorWindowAttribute() schema.StringAttribute {
	return defaultDuration(defaultErrorWindow, "How long a failure that might heal must last to count.")
}

func selectSpec[M objectModel](r reader, m selectArguments, timeout time.Duration) checks.Spec {
	spec := checks.Spec{
		Targets:     readTargets[M](r, m.Object),
		Manifest:    parse(r, path.Root("manifest"), m.Manifest, parseManifest),
		Namespace:   cmp.Or(r.namespace(path.Root("namespace"), m.Namespace), defaultNamespace),
		Timeout:     r.timeout(m.Timeout, timeout),
		ErrorWindow: defaultErrorWindow,
	}
	refuseTwins(r, spec, "manifest", m.Namespace)
	return spec
}

// refuseTwins finds what the parser cannot: one object written both with and without the gate's namespace.
func refuseTwins(r reader, spec checks.Spec, argument string, namespace types.String) {
	if namespace.IsUnknown() {
		return
	}
	seen := map[kube.Ref]manifest.Object{}
	for _, obj := range spec.Manifest {
		ref := kube.Ref{Group: obj.GroupVersionKind().Group, Kind: obj.GetKind(), Namespace: cmp.Or(obj.GetNamespace(), spec.Namespace), Name: obj.GetName()}
		if first, twice := seen[ref]; twice {
			twin := obj.DeepCopy()
			if twin.SetNamespace(first.GetNamespace()); !reflect.DeepEqual(twin, first.Unstructured) {
				r.refuse(path.Root(argument), "document %d: %s appears twice with different contents; the first is in document %d",
					obj.Document, ref, first.Document)
			}
		}
		seen[ref] = obj
	}
}

// blocks are those of k8s_wait_ready and k8s_status, in the flavour of a resource, a data source or an action.
func blocks[B any](object attributes) map[string]B {
	return map[string]B{"object": any(objectBlock(objectBlockDescription, object)).(B), "http": any(httpSchema()).(B)}
}

// requireSomething refuses a gate that would pass by waiting for nothing. others are its further
// sources of objects, and names words all that it could be given.
func (m selectArguments) requireSomething(r reader, spec checks.Spec, names string, others ...attr.Value) {
	if r.diags.HasError() || m.Object.IsUnknown() || m.Manifest.IsUnknown() || slices.ContainsFunc(others, attr.Value.IsUnknown) ||
		len(spec.Targets) < len(m.Object.Elements()) {
		return
	}
	waits := slices.ContainsFunc(spec.Targets, func(t checks.Target) bool { return t.Until != status.UntilSkip })
	switch {
	case waits || len(spec.Manifest)+len(spec.Accepts)+len(spec.HTTP) > 0 || spec.Release != "":
	case given(m.Manifest):
		r.refuse(path.Root("manifest"), "the manifest holds no objects, and there is nothing else to wait for")
	case len(spec.Targets) > 0:
		r.refuse(path.Root("object").AtListIndex(0), `until = "skip" takes objects out of a manifest or a release, and there is neither`)
	default:
		r.diags.AddError("Nothing to wait for", "Give at least one of "+names+", with at least one object in it.")
	}
}

// lookArguments are all that one look needs.
type lookArguments struct {
	selectArguments
	HelmRelease    types.String `tfsdk:"helm_release"`
	HelmRevision   types.Int64  `tfsdk:"helm_revision"`
	OnDiff         types.String `tfsdk:"on_diff"`
	IgnoreFields   types.List   `tfsdk:"ignore_fields"`
	HashAnnotation types.String `tfsdk:"hash_annotation"`
	OnUnknown      types.String `tfsdk:"on_unknown"`
	DiffValues     types.String `tfsdk:"diff_values"`
	WaitForOldPods types.Bool   `tfsdk:"wait_for_old_pods"`
	HTTP           types.List   `tfsdk:"http"`
}

func lookAttributes() attributes {
	return attributes{
		"manifest": optionalString("YAML or JSON, with any number of documents. Each object in it must exist, be as written, " +
			"and be ready. Terraform stores this argument in plan and state, Secrets included."),
		"namespace": namespaceAttribute(),
		"helm_release": optionalString("A Helm release in `namespace`. Its newest revision must be deployed, and is then treated " +
			"as `manifest` is."),
		"helm_revision": optionalCount(1, "This revision of `helm_release`, or a later upgrade, must be the deployed one. A rollback "+
			"from it is `failed`. Set from the release, it also makes each upgrade wait again."),
		"on_diff": choice("What a difference from the manifest does: `wait` holds the object as `outdated` until this manifest has "+
			"arrived, `report` only stores it, and `fail` makes it `failing`.",
			string(status.DiffWait), string(status.DiffReport), string(status.DiffFail)),
		"ignore_fields": schema.ListAttribute{
			Optional: true, ElementType: types.StringType,
			MarkdownDescription: "Paths to leave out of the comparison: `spec.replicas`, `spec.template.spec.containers[*].image`.",
		},
		"diff_values": optionalChoice("Which values of a difference are shown and stored. `auto` (the default) hides every environment value, and any whose "+
			"key, flag or URL says that it is a credential; `none` hides all; `all` hides a Secret's alone.",
			string(manifest.ValuesAuto), string(manifest.ValuesNone), string(manifest.ValuesAll)),
		"wait_for_old_pods": optionalBool("Whether a workload is `progressing` until its old and terminating pods are gone. It needs leave to list pods."),
		"hash_annotation":   optionalString("An annotation whose equal value in the manifest and the live object shows that this manifest was applied."),
		"on_unknown":        choice("`pass` lets through custom resources whose status says nothing that can be read; `wait` does not.", "wait", onUnknownPass),
	}
}

func lookSpec[M objectModel](r reader, m lookArguments, timeout time.Duration) checks.Spec {
	spec := selectSpec[M](r, m.selectArguments, timeout)
	spec.Release = parse(r, path.Root("helm_release"), m.HelmRelease, notEmpty(func(name string) (string, error) {
		return name, helm.ValidateName(name)
	}))
	spec.Revision = int(m.HelmRevision.ValueInt64())
	spec.OnDiff = status.OnDiff(m.OnDiff.ValueString())
	spec.Compare.IgnoreFields = parseEach(r, path.Root("ignore_fields"), m.IgnoreFields, manifest.ParsePath)
	spec.HashAnnotation = parse(r, path.Root("hash_annotation"), m.HashAnnotation, notEmpty(func(key string) (string, error) { return key, manifest.CheckName(key) }))
	spec.Compare.Values = manifest.Values(m.DiffValues.ValueString())
	spec.HTTP, spec.WaitForOldPods = readHTTPChecks(r, m.HTTP, spec.Namespace), m.WaitForOldPods.ValueBool()
	spec.PassUnknown = m.OnUnknown.ValueString() == onUnknownPass
	if given(m.HelmRevision) && m.HelmRelease.IsNull() {
		r.refuse(path.Root("helm_revision"), "helm_revision needs helm_release")
	}
	return spec
}

// waitArguments are what the resource and the action have in common.
type waitArguments struct {
	lookArguments
	Title       types.String `tfsdk:"title"`
	Accepts     types.String `tfsdk:"accepts"`
	ErrorWindow types.String `tfsdk:"error_window"`
	StableFor   types.String `tfsdk:"stable_for"`
	OnFailure   types.String `tfsdk:"on_failure"`
	LogLines    types.Int64  `tfsdk:"log_lines"`
}

func waitAttributes() attributes {
	return merge(lookAttributes(), attributes{
		"title": optionalString("Names the gate in progress lines and reports. Defaults to the release, or the first object."),
		"accepts": optionalString("A manifest that the API server must accept in a strict dry-run create, as proof that its CRD, schema " +
			"and webhooks work. Nothing is stored. It cannot see a webhook with `failurePolicy: Ignore`."),
		"timeout":      timeoutAttribute(defaultTimeout),
		"error_window": errorWindowAttribute(),
		"stable_for": optionalString("How long every object must be seen ready, with no break and no restart. If unset, only containers " +
			"that have no readiness or startup probe, or that have restarted, are held, until they have run for 10 seconds. `0s` holds nothing."),
		"on_failure": choice("`error` fails the apply; `warn` reports the failure as a warning and lets the apply go on.", "error", onFailureWarn),
		"log_lines":  defaultCount(defaultLogLines, "How many log lines the error shows for each failing container. `0` reads no logs."),
	})
}

const objectBlockDescription = "Objects to wait for. A block that matches objects of the manifest or release sets their rule; " +
	"beside either, a block with no name and no selector applies to their objects of that kind alone."

// waitSpec takes manifest_wo apart, since the framework refuses a write-only value in an action.
func waitSpec[M objectModel](r reader, m waitArguments, writeOnly types.String) checks.Spec {
	spec := lookSpec[M](r, m.lookArguments, defaultTimeout)
	spec.Accepts = parse(r, path.Root("accepts"), m.Accepts, parseManifest)
	spec.Title = parse(r, path.Root("title"), m.Title, notEmpty(asIs))
	if given(writeOnly) {
		spec.Manifest = parse(r, path.Root("manifest_wo"), writeOnly, parseManifest)
		spec.Compare.Values = cmp.Or(spec.Compare.Values, manifest.ValuesNone)
		if refuseTwins(r, spec, "manifest_wo", m.Namespace); given(m.Manifest) {
			r.refuse(path.Root("manifest_wo"), "give either manifest or manifest_wo, not both")
		}
	}
	spec.ErrorWindow = r.duration("error_window", m.ErrorWindow, defaultErrorWindow)
	if spec.LogLines = defaultLogLines; given(m.LogLines) {
		spec.LogLines = int(m.LogLines.ValueInt64())
	}
	if given(m.StableFor) {
		spec.StableFor = new(r.duration("stable_for", m.StableFor, 0))
		if !m.Timeout.IsUnknown() && !r.diags.HasError() && *spec.StableFor >= spec.Timeout {
			r.refuse(path.Root("stable_for"), "stable_for must be shorter than timeout (%s), or the gate could never pass", spec.Timeout)
		}
	}
	m.requireSomething(r, spec, "object, manifest, helm_release, http and accepts", m.HelmRelease, m.Accepts, writeOnly, m.HTTP)
	return spec
}
