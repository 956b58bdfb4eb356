package status

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// The values of a condition's status.
const (
	conditionTrue    = "True"
	conditionFalse   = "False"
	conditionUnknown = "Unknown"
)

// HasConditions is the rule behind the user's `conditions`: ready when each named condition has
// the wanted status and speaks of the current generation. Case does not matter.
func HasConditions(obj *unstructured.Unstructured, want map[string]string) Result {
	have := conditionsIn(customField(obj.Object, "status.conditions"))
	var met, unmet []string
	reason := "ConditionNotMet"
	for _, name := range slices.Sorted(maps.Keys(want)) {
		c, found := have.named(name)
		stale, isStale := generationBehind(generationOf(obj), c.observed)
		switch {
		case !found:
			unmet = append(unmet, "it has no "+name+" condition"+have.names())
		case isStale:
			reason = stale.Reason
			unmet = append(unmet, name+" is out of date: "+stale.Message)
		case !strings.EqualFold(c.status, want[name]):
			unmet = append(unmet, c.name+" is "+cmp.Or(c.status, "empty")+", not "+want[name]+c.cause())
		default:
			met = append(met, c.name+" is "+c.status)
		}
	}
	if len(unmet) > 0 {
		return Is(Progressing, reason, "%s", strings.Join(unmet, "; "))
	}
	return Is(Ready, "ConditionsMet", "%s", strings.Join(met, ", "))
}

// looseCondition is a condition as operators write it, which is not always as metav1 defines it.
type looseCondition struct {
	name, status, reason, message, severity string
	observed                                any
	changed                                 time.Time
}

type looseConditions []looseCondition

// conditionsIn reads a list of conditions, or a map of them by type. Of two with one type it keeps
// the newer.
func conditionsIn(value any) looseConditions {
	var all looseConditions
	add := func(key string, item any) {
		c := conditionFrom(key, item)
		if c.name == "" {
			return
		}
		i := slices.IndexFunc(all, func(other looseCondition) bool { return other.name == c.name })
		if i < 0 {
			all = append(all, c)
		} else if !c.olderThan(all[i]) {
			all[i] = c
		}
	}
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			add("", item)
		}
	case map[string]any:
		if _, single := v["type"].(string); single {
			add("", v)
			break
		}
		for _, key := range slices.Sorted(maps.Keys(v)) {
			add(key, v[key])
		}
	}
	return all
}

func conditionFrom(key string, item any) looseCondition {
	fields, ok := item.(map[string]any)
	if !ok {
		fields = map[string]any{"status": item}
	}
	c := looseCondition{
		name:     cmp.Or(customText(fields, "type"), key),
		status:   customText(fields, "status"),
		reason:   customText(fields, "reason"),
		message:  customText(fields, "message"),
		severity: customText(fields, "severity"),
		observed: fields["observedGeneration"],
	}
	for _, canonical := range []string{conditionTrue, conditionFalse, conditionUnknown} {
		if strings.EqualFold(c.status, canonical) {
			c.status = canonical
		}
	}
	for _, name := range []string{"lastTransitionTime", "lastUpdateTime"} {
		if at, err := time.Parse(time.RFC3339, customText(fields, name)); err == nil && at.After(c.changed) {
			c.changed = at
		}
	}
	return c
}

// olderThan is false on a tie, so that the later entry of an appended history wins.
func (c looseCondition) olderThan(other looseCondition) bool {
	mine, known := wholeNumber(c.observed)
	theirs, alsoKnown := wholeNumber(other.observed)
	if known && alsoKnown && mine != theirs {
		return mine < theirs
	}
	return !c.changed.IsZero() && c.changed.Before(other.changed)
}

// cause returns " (Reason): message", with whichever of the two the condition has.
func (c looseCondition) cause() string {
	var text string
	if c.reason != "" && c.reason != c.name && c.reason != c.message {
		text = " (" + c.reason + ")"
	}
	if c.message != "" {
		text += ": " + c.message
	}
	return text
}

func (c looseCondition) verdict(state State) Result {
	fallback := c.name
	if c.status == conditionFalse || c.status == conditionUnknown {
		fallback = "Not " + c.name
	}
	return Is(state, customReason(c.reason, fallback), "%s is %s%s", c.name, cmp.Or(c.status, "reported"), c.cause())
}

func (all looseConditions) named(name string) (looseCondition, bool) {
	i := slices.IndexFunc(all, func(c looseCondition) bool { return c.name == name })
	if i < 0 {
		i = slices.IndexFunc(all, func(c looseCondition) bool { return strings.EqualFold(c.name, name) })
	}
	if i < 0 {
		return looseCondition{}, false
	}
	return all[i], true
}

// speakOf reports whether any condition says that it has observed this generation or a later one.
func (all looseConditions) speakOf(generation int64) bool {
	return slices.ContainsFunc(all, func(c looseCondition) bool {
		seen, ok := wholeNumber(c.observed)
		return ok && seen >= generation
	})
}

// names lists the types that are there, which shows up a misspelt one.
func (all looseConditions) names() string {
	if len(all) == 0 {
		return ""
	}
	names := make([]string, len(all))
	for i, c := range all {
		names[i] = c.name
	}
	slices.Sort(names)
	return " (it has " + strings.Join(names, ", ") + ")"
}
