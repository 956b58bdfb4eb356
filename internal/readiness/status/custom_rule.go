package status

import (
	"cmp"
	"slices"
)

// customRule weighs the four witnesses of a custom resource: its status; its kind's schema and
// printer columns, where the status does not decide; what it owns; and when it changed.
func customRule(s scope, obj *Object) ResourceStatus {
	v, read := withSchema(s, obj, obj.Own())
	if v.Class == Unrecognized && s.PassUnknown {
		v = Is(Ready, v.Reason, "let through by on_unknown: %s", v.Message)
	}
	if awaited(read, v) {
		return read.ResourceStatus()
	}
	n, row := obj.node(v), projectRowFor(obj.Unstructured)
	// What it owns is the last spec's, or is left over from work that is done.
	if row.configuration || v.Class == StaleStatus || v.State == Ready && v.Class != Silent && customRunsOnce(obj.GetKind()) {
		return n
	}
	n, inView := withOwned(s, obj, n, row)
	switch {
	case s.NoSettling || n.Read != Answered:
	case v.Class == Silent && inView: // its operator has yet to create what it owns
		spec, _ := lastWrites(obj.Unstructured)
		n.Changed = cmp.Or(spec, obj.GetCreationTimestamp().Time)
	case obj.GetGeneration() > 1 && !recordsGeneration(obj.Object["status"]):
		if spec, status := lastWrites(obj.Unstructured); !status.IsZero() && status.Before(spec) {
			n.Changed = spec
		}
	}
	return n
}

// awaited reports whether a verdict must wait for a read that it can do without if that is refused.
// A pass needs it as evidence, and anything else is worth one try.
func awaited(read Read, v Result) bool {
	return !read.OK() && !read.Forbidden() && (v.State == Ready || read.Err == nil)
}

// withSchema asks the kind about a status that is absent, or says nothing by convention. The Read
// is one that is not OK, if there is any.
func withSchema(s scope, obj *Object, v Result) (Result, Read) {
	if v.State == Ready || v.Class != Silent && v.Class != Unrecognized && v.Class != BareCount {
		return v, Read{Synced: true}
	}
	schema, read := s.Schema(obj.Kind)
	if schema.HasNoStatus {
		return Is(Ready, "Exists", "it exists, and its schema lets its status hold nothing").As(Silent), read
	} else if v.Class == Silent {
		return v, read
	}
	columns, columnsRead := readColumns(s, obj)
	switch {
	case !columnsRead.OK() && !columnsRead.Forbidden():
		return v, columnsRead
	case len(columns.verdicts) > 0:
		return worstOf(columns.verdicts), columnsRead
	case schema.Neutral && !columns.declared && !customRunsOnce(obj.GetKind()) && !soundsUnsettled(obj.Object["status"]):
		return Is(Ready, "StatusWritten", "its controller has written its status, whose schema has no field for readiness").As(Silent), read
	}
	return v, read
}

func worstOf(verdicts []Result) Result {
	return slices.MinFunc(verdicts, func(a, b Result) int { return cmp.Compare(a.State, b.State) })
}
