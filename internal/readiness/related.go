package readiness

import (
	"slices"

	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/status"
)

// This file fetches what the rules for Services, webhook configurations and claims need to know of
// other objects.

func (g *gate) lookAtEndpoints(s *subject, service kube.Key, least int) observation {
	f := g.open(s, kube.Query{
		Kind: kube.EndpointSlices, Namespace: service.Namespace,
		Labels: labels.Set{discoveryv1.LabelServiceName: service.Name}.String(),
	})
	if !f.readable() {
		return unreadable(f.standing.Err)
	}
	ready := status.ReadyEndpoints(f.all(s))
	if ready < least {
		return observation{Verdict: status.Is(status.Progressing, "TooFewEndpoints", "Service %s has %d of %d ready endpoints", service, ready, least)}
	}
	return observation{Verdict: status.Is(status.Ready, "EndpointsReady", "")}
}

func (g *gate) lookAtWebhook(s *subject) observation {
	services, _ := status.WebhookServices(s.memo.live.Unstructured) // its rule has read them without error
	worst := observation{Verdict: status.Is(status.Ready, "EndpointsReady", "")}
	for _, service := range services {
		o := g.lookAtEndpoints(s, service, 1)
		if o.State == status.Progressing && g.isExternalName(s, service) {
			continue
		}
		if o.State < worst.State {
			worst = o
		}
	}
	return worst
}

// isExternalName reports whether a Service is an alias, which never has endpoints.
func (g *gate) isExternalName(s *subject, service kube.Key) bool {
	f := g.open(s, kube.Query{Kind: kube.Services, Namespace: service.Namespace, Name: service.Name})
	live := f.get(s, service)
	if !f.readable() || live == nil {
		return false
	}
	kind, _, _ := unstructured.NestedString(live.Object, "spec", "type")
	return kind == "ExternalName"
}

// lookAtClaim lets through a pending claim that only a pod's arrival would bind.
func (g *gate) lookAtClaim(s *subject) observation {
	pending := observation{Verdict: s.memo.own}
	className := status.ClaimClass(s.memo.live.Unstructured)
	if className == "" {
		return pending
	}
	f := g.open(s, kube.Query{Kind: kube.StorageClasses, Name: className})
	class := f.get(s, kube.Key{Name: className})
	late := class != nil && status.BindsOnFirstUse(class.Unstructured)
	if f.refused() {
		// A Role cannot grant storage classes, but the controller says the same in an event.
		f = g.open(s, kube.Query{Kind: kube.Events, Namespace: s.Namespace, Fields: "reason=WaitForFirstConsumer"})
		late = len(f.ownedBy(s, s.memo.live.GetUID())) > 0
	}
	switch {
	case f.refused():
		pending.Hint = "To pass a claim that is bound on first use, grant get on storageclasses.storage.k8s.io."
		return pending
	case !f.readable():
		return unreadable(f.standing.Err)
	case !late:
		return pending
	}

	pods := g.open(s, kube.Query{Kind: kube.Pods, Namespace: s.Namespace, Fields: "status.phase=Pending"})
	if !pods.readable() && !pods.refused() {
		return unreadable(pods.standing.Err)
	}
	if slices.ContainsFunc(pods.all(s), func(pod *unstructured.Unstructured) bool { return slices.Contains(status.ClaimsOf(pod), s.Name) }) {
		return pending
	}
	return observation{Verdict: status.UnclaimedVolume()}
}
