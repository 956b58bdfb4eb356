package checks

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"terraform-provider-k8s/internal/readiness/display"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/manifest"
	"terraform-provider-k8s/internal/readiness/status"
)

// KindRef is a kind as the user wrote it.
type KindRef struct {
	Name, APIVersion string
	// Absent is set when its objects must be gone, and exact when no other version will do.
	Absent, exact bool
}

func kindRefOf(obj manifest.Object) KindRef {
	return KindRef{Name: obj.GetKind(), APIVersion: obj.GetAPIVersion()}
}

// guess is the kind by its spelling alone.
func (r KindRef) guess() kube.Kind {
	name, group, _ := strings.Cut(r.Name, ".")
	if r.APIVersion != "" {
		group = kube.GroupOf(r.APIVersion)
	}
	return kube.Kind{Group: group, Kind: name, Namespaced: true}
}

func (r KindRef) String() string {
	return strings.TrimSuffix(fmt.Sprintf("%q in %s", r.Name, r.APIVersion), " in ")
}

// Resolution is what discovery says of a KindRef.
type Resolution struct {
	// Kind has no Version if it is only a guess.
	Kind  kube.Kind
	Found bool
	// rule is the provider's for the kind, if it has one.
	rule *status.Criteria
	// The rest is what to say of its objects if it is not found.
	verdict status.Result
	read    status.ReadState
}

// Kinds holds what discovery has said so far.
type Kinds map[KindRef]Resolution

// Of returns what is known of a kind. The stable built-in kinds need no discovery.
func (k Kinds) Of(ref KindRef) Resolution {
	if r, asked := k[ref]; asked {
		return r
	}
	if kind, ok := kube.Stable(ref.Name, ref.APIVersion); ok {
		return Resolution{Kind: kind, Found: true}
	}
	return Resolution{Kind: ref.guess()}.Failed(nil)
}

// settled reports whether discovery has given an answer.
func (r Resolution) settled() bool { return r.read == status.Answered }

// Gone reports whether the kind is not served, and its objects were to be absent.
func (r Resolution) Gone() bool { return r.verdict.State == status.Ready }

func (r Resolution) judge(status.View, *status.Memory) status.ResourceStatus {
	return status.ResourceStatus{Result: r.verdict, Read: r.read}
}

// Failed is the resolution after a look that failed with err.
func (r Resolution) Failed(err error) Resolution {
	n := status.Read{Err: kube.AsError(err)}.ResourceStatus()
	return Resolution{Kind: r.Kind, verdict: n.Result, read: n.Read}
}

// Resolve looks a kind up. before is what was known. A result that is Gone has yet to be confirmed on the kind's own path.
func Resolve(catalog *kube.Discovery, ref KindRef, before Resolution) Resolution {
	say := func(v status.Result) Resolution { return Resolution{Kind: before.Kind, verdict: v} }
	kinds := catalog.Find(ref.Name, ref.APIVersion)
	if i := slices.IndexFunc(kinds, func(k kube.Kind) bool { return kube.BuiltIn(k.Group) }); i >= 0 {
		kinds = kinds[i : i+1]
	}
	switch {
	case len(kinds) > 1:
		names := make([]string, len(kinds))
		for i, kind := range kinds {
			names[i] = kind.GroupKind().String()
		}
		slices.Sort(names)
		return say(status.Is(status.Invalid, "AmbiguousKind", "the kind %q could be %s", ref.Name, strings.Join(names, " or ")).
			WithHint("Set api_version, or write the kind with its group."))
	case len(kinds) == 1 && !catalog.Listable(kinds[0]):
		return say(status.Is(status.Invalid, "NotStored", "the API server does not store objects of kind %s", kinds[0].Kind))
	case len(kinds) == 1 && ref.exact && kinds[0].APIVersion() != ref.APIVersion:
		return say(status.Is(status.Missing, "VersionNotServed", "%s is served as %s, not as %s", kinds[0].Kind, kinds[0].APIVersion(), ref.APIVersion))
	case len(kinds) == 1:
		return Resolution{Kind: kinds[0], Found: true}
	case before.Kind.Group != "" && catalog.Silent(before.Kind.Group):
		return before.Failed(fmt.Errorf("the server of API group %s does not answer", before.Kind.Group))
	case !ref.Absent:
		return say(status.Is(status.Missing, "KindNotFound", "the cluster has no kind %s", ref).WithHint(suggestKinds(catalog, ref)))
	}

	// A typo looks just like a kind that has gone, so one never seen must be spelt out, and must
	// not be a slip away from one that exists.
	if guess := before.Kind; guess.Version == "" {
		invalid := status.Is(status.Invalid, "KindNotFound", "the cluster has no kind %s, which may be a typo", ref).WithHint(suggestKinds(catalog, ref))
		gv, _ := schema.ParseGroupVersion(ref.APIVersion) // a malformed one has no version
		if gv.Version == "" {
			return say(invalid.WithHint(invalid.Hint + " If the kind is right and its CRD may be gone, set api_version."))
		}
		if kube.BuiltIn(gv.Group) || slices.ContainsFunc(catalog.Kinds(), func(k kube.Kind) bool {
			return k.Group == gv.Group && (display.Slip(k.Kind, guess.Kind) || display.Slip(k.Resource, guess.Kind)) ||
				strings.EqualFold(k.Kind, guess.Kind) && display.Slip(k.Group, gv.Group)
		}) {
			return say(invalid)
		}
		plural, _ := meta.UnsafeGuessKindToResource(gv.WithKind(guess.Kind))
		before.Kind.Version, before.Kind.Resource = gv.Version, plural.Resource
	}
	return say(status.Is(status.Ready, "KindGone", "its kind is gone"))
}

func suggestKinds(catalog *kube.Discovery, ref KindRef) string {
	kinds := map[string]string{}
	for _, kind := range catalog.Kinds() {
		kinds[kind.Kind] = fmt.Sprintf("%s (%s)", kind.Kind, kind.APIVersion())
		kinds[kind.Resource] = kinds[kind.Kind]
	}
	var near []string
	for _, spelling := range display.Near(ref.guess().Kind, slices.Collect(maps.Keys(kinds))) {
		near = display.With(near, kinds[spelling])
	}
	return cmp.Or(display.Suggest(near), "Is its CRD installed?")
}
