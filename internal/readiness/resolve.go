package readiness

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"terraform-provider-k8s/internal/readiness/cluster"
	"terraform-provider-k8s/internal/readiness/display"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/status"
)

// catalogAge is how old a shared discovery document may be for a kind found in it to be believed.
const catalogAge = 10 * time.Second

// kindRef is a kind as the user wrote it.
type kindRef struct {
	name, apiVersion string
	// exact is set when no other version will do.
	exact bool
}

func (r kindRef) group() string {
	if r.apiVersion != "" {
		return kube.GroupOf(r.apiVersion)
	}
	_, group, _ := strings.Cut(r.name, ".")
	return group
}

// resolution is what discovery says of a kindRef. The zero value means that it has not been asked.
type resolution struct {
	// kind is a guess from the spelling unless found or once is set.
	kind  kube.Kind
	found bool
	// once is set if it was found earlier in this wait.
	once bool
	// The rest is what to say of its objects if it is not found.
	verdict        status.Verdict
	blind, refused bool
}

// settled reports whether discovery has given an answer.
func (r resolution) settled() bool {
	return r.found || r.verdict != status.Verdict{} && !r.blind
}

func (r resolution) observation() observation {
	if r.verdict == (status.Verdict{}) {
		return notRead()
	}
	return observation{Verdict: r.verdict, blind: r.blind, refused: r.refused}
}

// resolver looks kinds up. Discovery cannot be watched, so it polls while any is unresolved.
type resolver struct {
	known  map[kindRef]resolution
	wanted map[kindRef]bool
	// asked is set after the first look, which alone may use a shared document.
	asked, running bool
	backoff        cluster.Backoff
	lastErr        error
}

func (r *resolver) lookUp(ref kindRef) resolution {
	r.wanted[ref] = true
	known := r.known[ref]
	known.kind = cmp.Or(known.kind, r.guess(ref))
	return known
}

func (*resolver) guess(ref kindRef) kube.Kind {
	name, _, _ := strings.Cut(ref.name, ".")
	return kube.Kind{Group: ref.group(), Kind: name, Namespaced: true}
}

// keepUp starts a look at discovery if one is needed and none is under way.
func (r *resolver) keepUp(g *gate) {
	if r.running {
		return
	}
	unserved := map[kube.Kind]bool{}
	for _, f := range g.feeds {
		if f.fault(kube.NotFound) {
			unserved[f.query.Kind] = true
		}
	}
	open := map[kindRef]resolution{}
	for ref := range r.wanted {
		if known := r.known[ref]; !known.found && known.verdict.State != status.Ready || unserved[known.kind] {
			open[ref] = known
		}
	}
	if len(open) == 0 {
		r.backoff = cluster.Backoff{}
		return
	}
	look, pause := kindLook{client: g.client, gone: g.spec.Gone, namespace: g.spec.Namespace, fresh: r.asked}, time.Duration(0)
	if r.asked {
		pause = r.backoff.Next(r.lastErr)
	}
	r.asked, r.running = true, true
	g.spawn(func(ctx context.Context) {
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return
		}
		err := look.resolve(ctx, open)
		g.post(ctx, func() {
			r.running, r.lastErr = false, err
			if r.known == nil {
				r.known = map[kindRef]resolution{}
			}
			for ref, result := range open {
				g.replan = g.replan || r.known[ref] != result
			}
			maps.Copy(r.known, open)
		})
	})
}

// kindLook is one look at discovery.
type kindLook struct {
	client    *cluster.Client
	catalog   *kube.Catalog
	namespace string
	gone      bool
	// fresh is set if the document is read for this look. Only then does absence from it count.
	fresh bool
}

// resolve updates each resolution in place, and returns the error that kept it from looking.
func (l kindLook) resolve(ctx context.Context, open map[kindRef]resolution) error {
	var err error
	if l.gone && l.fresh {
		err = l.client.Ready(ctx)
	}
	if err == nil {
		l.catalog, err = l.client.Catalog(ctx, catalogAge*time.Duration(one(!l.fresh)))
	}
	for ref, before := range open {
		after := resolution{once: before.once || before.found}
		if after.once {
			after.kind = before.kind
		}
		if err != nil {
			open[ref] = after.failed(err)
		} else if result := l.find(ctx, ref, after); l.fresh || result.found && (ref.apiVersion == "" || result.kind.APIVersion() == ref.apiVersion) {
			open[ref] = result
		}
	}
	return err
}

func (r resolution) failed(err error) resolution {
	o := unreadable(kube.AsError(err))
	r.verdict, r.blind, r.refused = o.Verdict, o.blind, o.refused
	return r
}

func (r resolution) saying(v status.Verdict) resolution {
	r.verdict = v
	return r
}

func (l kindLook) find(ctx context.Context, ref kindRef, r resolution) resolution {
	kinds := l.catalog.Find(ref.name, ref.apiVersion)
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
		return r.saying(status.Is(status.Invalid, "AmbiguousKind", "the kind %q could be %s", ref.name, strings.Join(names, " or ")).
			WithHint("Set api_version, or write the kind with its group."))
	case len(kinds) == 1 && !l.catalog.Listable(kinds[0]):
		return r.saying(status.Is(status.Invalid, "NotStored", "the API server does not store objects of kind %s", kinds[0].Kind))
	case len(kinds) == 1 && ref.exact && !l.gone && kinds[0].APIVersion() != ref.apiVersion:
		return r.saying(status.Is(status.Missing, "VersionNotServed", "%s is served as %s, not as %s", kinds[0].Kind, kinds[0].APIVersion(), ref.apiVersion))
	case len(kinds) == 1:
		return resolution{kind: kinds[0], found: true}
	}
	if group := cmp.Or(r.kind.Group, ref.group()); group != "" && l.catalog.Silent(group) {
		return r.failed(fmt.Errorf("the server of API group %s does not answer", group))
	}
	if l.gone && l.fresh {
		return l.proveGone(ctx, ref, r)
	}
	return r.saying(status.Is(status.Missing, "KindNotFound", "the cluster has no kind %s", ref).WithHint(l.suggestKinds(ref)))
}

func (r kindRef) String() string {
	if r.apiVersion == "" {
		return fmt.Sprintf("%q", r.name)
	}
	return fmt.Sprintf("%q in %s", r.name, r.apiVersion)
}

func (l kindLook) suggestKinds(ref kindRef) string {
	name, _, _ := strings.Cut(ref.name, ".")
	var spellings []string
	kinds := map[string]string{}
	for _, kind := range l.catalog.Kinds() {
		spellings = append(spellings, kind.Kind, kind.Resource)
		kinds[kind.Kind] = fmt.Sprintf("%s (%s)", kind.Kind, kind.APIVersion())
		kinds[kind.Resource] = kinds[kind.Kind]
	}
	var near []string
	for _, spelling := range display.Near(name, spellings) {
		near = with(near, kinds[spelling])
	}
	if len(near) == 0 {
		return "Is its CRD installed?"
	}
	return "Did you mean " + strings.Join(near, " or ") + "?"
}

// unreadableKind is the observation of an object whose own feed cannot be read.
func (g *gate) unreadableKind(f *feed) observation {
	switch {
	case !f.fault(kube.NotFound):
		return unreadable(f.standing.Err)
	case g.spec.Gone:
		// It may be served at another version now, which is for discovery to say.
		return unreadable(&kube.Error{Message: "its kind is no longer served as " + f.query.Kind.APIVersion() + ", but is still in discovery"})
	}
	return observation{Verdict: status.Is(status.Missing, "KindNotFound", "the cluster does not serve %s as %s", f.query.Kind.Kind, f.query.Kind.APIVersion())}
}
