package status

import (
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"terraform-provider-k8s/internal/readiness/kube"
)

// Unobserved reports whether status.observedGeneration is behind the object's generation, in which
// case the rest of the status describes an older spec and proves nothing, good or bad.
func Unobserved(obj *unstructured.Unstructured) (Result, bool) {
	return generationBehind(generationOf(obj), customField(obj.Object, "status.observedGeneration"))
}

// generationOf returns 0 for an object that has no generation.
func generationOf(obj *unstructured.Unstructured) int64 {
	generation, _ := wholeNumber(customField(obj.Object, "metadata.generation"))
	return generation
}

// generationBehind ignores anything but a number: some operators keep a hash of the spec there.
func generationBehind(generation int64, observed any) (Result, bool) {
	seen, ok := wholeNumber(observed)
	if !ok || generation <= 0 || seen >= generation {
		return Result{}, false
	}
	return Is(Progressing, "GenerationNotObserved",
		"its controller has observed generation %d, and not yet generation %d", seen, generation).As(StaleStatus), true
}

// wholeNumber reads an integer in any form that a decoder or an operator may have given it.
func wholeNumber(value any) (int64, bool) {
	switch v := value.(type) {
	case int64:
		return v, true
	case int:
		return int64(v), true
	case float64:
		return int64(v), v == math.Trunc(v) && math.Abs(v) < math.MaxInt64
	case string:
		n, err := strconv.ParseInt(v, 10, 64)
		return n, err == nil
	}
	return 0, false
}

// SameSpec reports whether two versions are of one object with one spec. For a workload that means
// one pod template, since an autoscaler moves the generation.
func SameSpec(a, b *Object) bool {
	if a.Workload != nil && b.Workload != nil {
		return a == b || a.GetUID() == b.GetUID() && reflect.DeepEqual(a.Workload.Template, b.Workload.Template)
	}
	if a.GetUID() != b.GetUID() || a.GetGeneration() == b.GetGeneration() {
		return a.GetUID() == b.GetUID()
	}
	// With no status subresource, each write of the status raises the generation too.
	spec := func(o *Object) map[string]any {
		fields := maps.Clone(o.Object)
		delete(fields, "metadata")
		delete(fields, "status")
		return fields
	}
	return a.Kind.NoStatus && reflect.DeepEqual(spec(a), spec(b))
}

// lastWrites returns when the spec and the status were last written, to the second, or zero. A manager
// has one time for all its fields, so the status's own writer does not speak for the spec.
func lastWrites(obj *unstructured.Unstructured) (spec, status time.Time) {
	entries, _ := customField(obj.Object, "metadata.managedFields").([]any)
	for _, entry := range entries {
		at, _ := time.Parse(time.RFC3339, customText(entry, "time")) // zero if it has none
		fields, _ := customField(entry, "fieldsV1").(map[string]any)
		if fields["f:status"] != nil && at.After(status) {
			status = at
		} else if fields["f:status"] == nil && (len(fields) > 1 || fields["f:metadata"] == nil) && at.After(spec) { // not every kind calls it spec
			spec = at
		}
	}
	return spec, status
}

// withSpecGeneration allows for a kind with no status subresource, on which the write that records a
// generation as observed itself makes the next.
func withSpecGeneration(kind kube.Kind, obj *unstructured.Unstructured) *unstructured.Unstructured {
	if !kind.NoStatus || obj.GetGeneration() < 2 {
		return obj
	} else if spec, status := lastWrites(obj); status.IsZero() || status.Before(spec) {
		return obj
	}
	fields := maps.Clone(obj.Object)
	metadata, _ := fields["metadata"].(map[string]any)
	fields["metadata"] = maps.Clone(metadata)
	earlier := &unstructured.Unstructured{Object: fields}
	earlier.SetGeneration(obj.GetGeneration() - 1)
	return earlier
}

// fieldsOfGeneration are where operators keep the generation that they have seen, besides observedGeneration.
var fieldsOfGeneration = []string{
	"observed_generation", "lastObservedGeneration", "reconciledGeneration", "lastReconciledGeneration",
	"syncedGeneration", "lastSyncedGeneration", "lastAppliedGeneration", "lastEvaluatedGeneration",
	"lastGeneration", "appliedGeneration", "processedGeneration", "lastProcessedGeneration",
}

// recordsGeneration reports whether a status, or a condition in it, says which generation it is about.
func recordsGeneration(status any) bool {
	fields, _ := status.(map[string]any)
	return conditionsIn(fields["conditions"]).speakOf(1) || slices.ContainsFunc(append([]string{"observedGeneration"}, fieldsOfGeneration...), func(key string) bool {
		_, isNumber := wholeNumber(fields[key])
		return isNumber
	})
}

// deniesAtGeneration reports whether a Ready condition that is not True speaks of the current spec.
// Flux advances status.observedGeneration only on success, so this is how its failures are told.
func deniesAtGeneration(obj *unstructured.Unstructured) bool {
	ready, _ := conditionsIn(customField(obj.Object, "status.conditions")).named("Ready")
	return ready.status != conditionTrue && looseConditions{ready}.speakOf(generationOf(obj))
}
