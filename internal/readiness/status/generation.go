package status

import (
	"math"
	"reflect"
	"strconv"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Unobserved reports whether status.observedGeneration is behind the object's generation, in which
// case the rest of the status describes an older spec and proves nothing, good or bad.
func Unobserved(obj *unstructured.Unstructured) (Verdict, bool) {
	return generationBehind(generationOf(obj), customField(obj.Object, "status.observedGeneration"))
}

// generationOf returns 0 for an object that has no generation.
func generationOf(obj *unstructured.Unstructured) int64 {
	generation, _ := wholeNumber(customField(obj.Object, "metadata.generation"))
	return generation
}

// generationBehind ignores anything but a number: some operators keep a hash of the spec there.
func generationBehind(generation int64, observed any) (Verdict, bool) {
	seen, ok := wholeNumber(observed)
	if !ok || generation <= 0 || seen >= generation {
		return Verdict{}, false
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
	return a.GetUID() == b.GetUID() && a.GetGeneration() == b.GetGeneration()
}
