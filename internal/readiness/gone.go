package readiness

import (
	"context"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"terraform-provider-k8s/internal/readiness/display"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/status"
)

// judgeGone is the rule of a wait for deletion. live is nil if the object does not exist.
func judgeGone(live *entry) status.Verdict {
	switch {
	case live == nil:
		return status.Is(status.Ready, "Gone", "it is gone")
	case live.GetDeletionTimestamp() != nil:
		return status.Deletion(live.Unstructured)
	}
	message := "its deletion has not begun"
	if finalizers := live.GetFinalizers(); len(finalizers) > 0 {
		message += "; finalizers: " + strings.Join(finalizers, ", ")
	}
	return status.Is(status.Progressing, "Exists", "%s", message).WithHint("This wait deletes nothing: something else must.")
}

// proveGone decides whether a kind that is not in discovery has gone. A typo looks just the same,
// so a kind never seen must be spelt out, and must not be a slip away from one that exists.
func (l kindLook) proveGone(ctx context.Context, ref kindRef, r resolution) resolution {
	kind := r.kind
	if !r.once {
		invalid := status.Is(status.Invalid, "KindNotFound", "the cluster has no kind %s, which may be a typo", ref)
		gv, _ := schema.ParseGroupVersion(ref.apiVersion) // a malformed one has no version
		if gv.Version == "" {
			return r.saying(invalid.WithHint(l.suggestKinds(ref) + " If the kind is right and its CRD may be gone, set api_version."))
		}
		name, _, _ := strings.Cut(ref.name, ".")
		if kube.BuiltIn(gv.Group) || slices.ContainsFunc(l.catalog.Kinds(), func(k kube.Kind) bool {
			return k.Group == gv.Group && (display.Slip(k.Kind, name) || display.Slip(k.Resource, name)) ||
				strings.EqualFold(k.Kind, name) && display.Slip(k.Group, gv.Group)
		}) {
			return r.saying(invalid.WithHint(l.suggestKinds(ref)))
		}
		plural, _ := meta.UnsafeGuessKindToResource(gv.WithKind(name))
		kind = kube.Kind{Group: gv.Group, Version: gv.Version, Kind: name, Resource: plural.Resource, Namespaced: true}
	}
	if err := l.client.Unserved(ctx, kind, l.namespace); err != nil {
		return r.failed(err)
	}
	return r.saying(status.Is(status.Ready, "KindGone", "its kind is gone"))
}
