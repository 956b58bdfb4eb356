package checks

import (
	"slices"

	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/status"
)

// WithRule finds the provider's rule for a kind. Rules are matched to the kinds that a gate has,
// and never looked up, so one for a CRD that is not installed costs nothing.
func (r Resolution) WithRule(catalog *kube.Discovery, rules []Target) Resolution {
	for i := range rules {
		rule := &rules[i]
		meant := Resolve(catalog, KindRef{Name: rule.Kind, APIVersion: rule.APIVersion}, r)
		switch {
		case !r.Found:
		case meant.Found && meant.Kind.GroupKind() == r.Kind.GroupKind():
			return r.with(rule)
		case !meant.Found && slices.ContainsFunc(catalog.Find(rule.Kind, rule.APIVersion), func(k kube.Kind) bool { return k.GroupKind() == r.Kind.GroupKind() }):
			meant.verdict.Message = "in the provider's rule, " + meant.verdict.Message
			return meant
		}
	}
	return r
}

// withStableRule is WithRule for a kind that needs no discovery.
func (r Resolution) withStableRule(rules []Target) Resolution {
	for i := range rules {
		if kind, stable := kube.Stable(rules[i].Kind, rules[i].APIVersion); stable && kind == r.Kind {
			return r.with(&rules[i])
		}
	}
	return r
}

func (r Resolution) with(rule *Target) Resolution {
	r.rule = &rule.Criteria
	return r
}

// skips reports whether the provider's rule takes an object of a manifest out of the gate.
func (r Resolution) skips(claims []*SelectorGroup) bool {
	return len(claims) == 0 && r.rule != nil && r.rule.Until == status.UntilSkip
}
