package manifest

import (
	"regexp"
	"slices"
)

// comparison walks a desired object, with the live and prior ones beside it.
// Any of the three is nil where it has no value.
type comparison struct {
	Options
	// root is the shape of the whole object.
	root *shape
	secret bool
	at     location
	found  []finding
	// ignored counts the values that Options left out.
	ignored int
	// sets counts the unordered lists around the current place.
	sets int
	// afterFlag is set within an argument that follows one such as --password.
	afterFlag bool
}

type finding struct {
	at                 location
	desired, live      any
	removed, afterFlag bool
}

func (c *comparison) differ(desired, live any) {
	c.found = append(c.found, finding{at: slices.Clone(c.at), desired: desired, live: live, afterFlag: c.afterFlag})
}

func (c *comparison) lingers(live any) {
	c.found = append(c.found, finding{at: slices.Clone(c.at), live: live, removed: true})
}

// within runs visit one step down, unless that place is ignored.
func (c *comparison) within(s step, visit func()) {
	c.at = append(c.at, s)
	if c.isIgnored() {
		c.ignored++
	} else {
		visit()
	}
	c.at = c.at[:len(c.at)-1]
}

// trial returns how many differences visit finds, and keeps none of them.
func (c *comparison) trial(visit func()) int {
	before := len(c.found)
	visit()
	count := len(c.found) - before
	c.found = c.found[:before]
	return count
}

func (c *comparison) isIgnored() bool {
	n := len(c.at)
	if c.Autoscaled && n == 2 && c.at.under("spec", "replicas") {
		return true
	}
	if n >= 3 {
		matches := func(pattern *regexp.Regexp) bool { return pattern.MatchString(c.at[n-1].key) }
		if parent := c.at[n-3:]; parent.under("metadata", "annotations") && slices.ContainsFunc(c.IgnoreAnnotations, matches) ||
			parent.under("metadata", "labels") && slices.ContainsFunc(c.IgnoreLabels, matches) {
			return true
		}
	}
	return slices.ContainsFunc(c.IgnoreFields, func(path Path) bool { return path.covers(c.at) })
}

func (c *comparison) value(s *shape, desired, live, prior any) {
	if s.form == formJSON {
		if !equalJSON(desired, live) {
			c.differ(desired, live)
		}
		return
	}
	switch desired := desired.(type) {
	case nil:
	case map[string]any:
		c.object(s, desired, live, prior)
	case []any:
		c.list(s, desired, live, prior)
	default:
		if !equalScalars(s, desired, live) {
			c.differ(desired, live)
		}
	}
}

func (c *comparison) object(s *shape, desired map[string]any, live, prior any) {
	stored, isMap := live.(map[string]any)
	if !isMap && live != nil {
		c.differ(desired, live)
		return
	}
	earlier, _ := prior.(map[string]any)
	before := len(c.found) + c.ignored
	c.fields(s, desired, stored, earlier)
	if live == nil && len(c.found)+c.ignored == before && s.meansSomethingEmpty() {
		c.differ(desired, nil)
	}
}

func (c *comparison) fields(s *shape, desired, live, prior map[string]any) {
	owner := s.typeName()
	for key, want := range desired {
		child := s.field(key)
		if child.form == formSkipped || s.overruled(key, desired) {
			continue
		}
		c.within(keyStep(key), func() {
			if s.form == formMap {
				c.mapEntry(child, key, want, live, prior[key])
			} else if want != nil {
				c.recordField(child, key, want, live, prior[key])
			}
			if child.typeName() == "LabelSelector" && slices.Contains(exactSelectors, owner) {
				c.widerSelector(want, live[key], prior[key])
			}
		})
	}
	for key, had := range prior {
		want, kept := desired[key]
		if _, isLive := live[key]; !isLive || want != nil || kept && s.form == formMap || s.overruled(key, desired) {
			continue
		}
		c.within(keyStep(key), func() {
			if s.form == formMap {
				c.lingers(live[key])
			} else {
				c.dropped(s.field(key), had, live[key], live)
			}
		})
	}
	if slices.Contains(closedTypes, owner) {
		c.additions(s, desired, live, prior)
	}
}

// additions reports the fields that only the live value of a closed type has.
func (c *comparison) additions(s *shape, desired, live, prior map[string]any) {
	for key, child := range s.record.fields {
		got := live[key]
		if desired[key] != nil || got == nil || isZero(got) && !child.pointer || child.isDefault(got, live) {
			continue
		}
		c.within(keyStep(key), func() {
			if c.trial(func() { c.dropped(child, prior[key], got, live) }) == 0 {
				c.differ(nil, got)
			}
		})
	}
}

// mapEntry compares a label, a data key or the like. Unlike a struct's field,
// it is stored even when its value is empty.
func (c *comparison) mapEntry(s *shape, key string, want any, live map[string]any, prior any) {
	got, present := live[key]
	switch {
	case want == nil:
		// A create stores null as the empty value, and a patch deletes the key.
		if !isZero(got) && (s.form == formString || s.form == formBytes) {
			c.differ("", got)
		}
	case present && got == nil && isZero(want):
	default:
		c.value(s, want, got, prior)
	}
}

func (c *comparison) recordField(s *shape, key string, want any, live map[string]any, prior any) {
	got := live[key]
	if key == "caBundle" && isPlaceholderBundle(want, got) {
		return
	}
	if isZero(want) && !s.pointer {
		_, isMap := want.(map[string]any)
		switch {
		case isMap:
		case got == nil && (s.isScalar() || want == ""):
			// The API omits these. It keeps a custom resource's 0 and false.
			return
		case s.isDefault(got, live):
			return
		}
	}
	c.value(s, want, got, prior)
}

// dropped looks for what remains of a field that the prior manifest had. The
// server may have filled it in again, so only the prior value counts, and only
// if it is not the default.
func (c *comparison) dropped(s *shape, prior, live any, parent map[string]any) {
	if prior == nil || live == nil || s.form == formSkipped || s.isDefault(live, parent) {
		return
	}
	switch had := prior.(type) {
	case map[string]any:
		stored, _ := live.(map[string]any)
		if s.form == formJSON || len(had) == 0 && s.meansSomethingEmpty() {
			if equalJSON(had, live) {
				c.lingers(live)
			}
			return
		}
		c.fields(s, nil, stored, had)
	case []any:
		if list := c.listShape(s, had); list.list.open {
			c.list(list, nil, live, had)
		} else if len(had) > 0 && c.trial(func() { c.list(list, had, live, nil) }) == 0 {
			c.lingers(live)
		}
	default:
		if isStored(s, had) && equalScalars(s, had, live) {
			c.lingers(live)
		}
	}
}

// widerSelector reports the terms that only the live selector has. Those that
// the prior manifest had are reported as removals.
func (c *comparison) widerSelector(desired, live, prior any) {
	if desired == nil {
		return
	}
	labels, _ := dig(live, "matchLabels").(map[string]any)
	c.within(keyStep("matchLabels"), func() {
		for key, got := range labels {
			wanted, _ := dig(desired, "matchLabels").(map[string]any)
			if _, ok := wanted[key]; !ok && dig(prior, "matchLabels", key) == nil {
				c.within(keyStep(key), func() { c.differ(nil, got) })
			}
		}
	})
	want, _ := dig(desired, "matchExpressions").([]any)
	had, _ := dig(prior, "matchExpressions").([]any)
	if got, _ := dig(live, "matchExpressions").([]any); len(got) > max(len(want), len(had)) {
		c.within(keyStep("matchExpressions"), func() { c.differ(dig(desired, "matchExpressions"), got) })
	}
}
