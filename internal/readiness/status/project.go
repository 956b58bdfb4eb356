package status

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// projectRow corrects the conventions for some kinds of one project. The zero row changes nothing.
type projectRow struct {
	// group is an API group; with a leading dot, it is any group that ends so.
	group string
	// kinds is a list parted by spaces, in which * stands for any start; empty, it is every kind of
	// the group. The first row that matches is the one used.
	kinds string
	// specType narrows the row to objects with this spec.type.
	specType string

	// configuration marks kinds that are ready once they exist, unless their status reports a failure.
	configuration bool
	// falseFails is for controllers that say Unknown while they work, and False only on failure.
	falseFails bool
	// reasons gives the state of an unmet condition whose words would mislead. A key is Reason or
	// Type/Reason; Type=Unknown/Reason for one that is not False; or * for any.
	reasons map[string]State
	// requires names conditions that must be there, and True.
	requires []string
	// vetoes names conditions that need not be there, but must be True if they are.
	vetoes []string
	// retriesWhile names a condition that, while it is True, earns a failure the long error window.
	retriesWhile string
	// lastConditionOnly is for a list of conditions that is a history.
	lastConditionOnly bool
	// troubles names conditions that mean failure when True.
	troubles []string
	// ignores names conditions and fields of the status that say nothing of readiness.
	ignores []string
	// fields are read besides the conventions, or in their place if alone is set.
	fields []projectField
	alone  bool
	// check adds verdicts that need more than a table.
	check func(customReader) []Result
	// behind says, if it is so, how the status shows that it is about an earlier spec.
	behind func(object map[string]any) string
	// superseded tells a child of an earlier revision, whose faults are not the owner's any longer.
	superseded func(owner, child *Object) bool
}

// projectField maps the values of one field of the status to states.
type projectField struct {
	path string
	// states may hold "" for a field that is not set. Any value that it lacks is progressing.
	states map[string]State
	// message is the path of the field that explains this one.
	message string
}

// projectRows holds what the conventions cannot know of widely used projects. Each comment names the
// function of the project's own source that sets the status.
var projectRows = slices.Concat(certificateRows, deliveryRows, cloudRows, networkRows, computeRows, dataRows, policyRows, observabilityRows)

var projectNeedsReady = []string{"Ready"}

// meaning gives one state to each of some reasons, parted by spaces.
func meaning(state State, reasons string) map[string]State {
	states := map[string]State{}
	for reason := range strings.FieldsSeq(reasons) {
		states[reason] = state
	}
	return states
}

func projectRowFor(obj *unstructured.Unstructured) projectRow {
	group, _, _ := strings.Cut(obj.GetAPIVersion(), "/")
	kind := obj.GetKind()
	for _, row := range projectRows {
		if row.matches(group, kind) && (row.specType == "" || row.specType == customText(obj.Object, "spec.type")) {
			return row
		}
	}
	return projectRow{}
}

func (row projectRow) matches(group, kind string) bool {
	if group != row.group && (row.group[0] != '.' || !strings.HasSuffix(group, row.group)) {
		return false
	}
	return row.kinds == "" || slices.ContainsFunc(strings.Fields(row.kinds), func(listed string) bool {
		end, wild := strings.CutPrefix(listed, "*")
		return listed == kind || wild && strings.HasSuffix(kind, end)
	})
}

func (row projectRow) expectsStatus() bool {
	return len(row.requires)+len(row.fields) > 0
}

func (r customReader) readProject(s *signals) {
	for _, field := range r.row.fields {
		value := customText(r.status, field.path)
		state, listed := field.states[value]
		if !listed {
			state = Progressing
		}
		v := Is(state, customReason(value, "NotReported"), "status.%s is %s", field.path, cmp.Or(value, "not set"))
		if text := customText(r.status, field.message); text != "" && state != Ready {
			v.Message += ": " + text
		}
		s.whole = append(s.whole, v)
	}
	all := conditionsIn(r.status["conditions"])
	for _, name := range r.row.requires {
		c, found := all.named(name)
		v, behind := generationBehind(r.generation, c.observed)
		switch {
		case !found:
			v = Is(Progressing, "ConditionNotMet", "it has no %s condition yet", name)
		case !behind:
			v = r.wantTrue(c)
		}
		s.whole = append(s.whole, v)
	}
	for _, name := range r.row.vetoes {
		if c, found := all.named(name); found && c.status != conditionTrue {
			s.whole = append(s.whole, r.wantTrue(c))
		}
	}
	if r.row.check != nil {
		s.whole = append(s.whole, r.row.check(r)...)
	}
}

// stateOf returns the row's word on an unmet condition, or else the conventions'.
func (row projectRow) stateOf(c looseCondition, conventional State) State {
	for _, key := range []string{c.name + "/" + c.reason, c.reason, "*"} {
		if state, listed := row.reasons[key]; listed {
			return state
		}
	}
	return conventional
}
