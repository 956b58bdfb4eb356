package status

import (
	"cmp"
	"slices"
)

var (
	// fieldsAttached are the lists in which a Gateway API object has conditions for each thing that
	// it is attached to. Other projects' routes and policies follow suit.
	fieldsAttached = wordSetOf(`parents ancestors listeners`)
	// wordsOfRecords mark a list of things that have happened, where an old failure means nothing.
	wordsOfRecords = wordSetOf(`events runs jobs backups snapshots revisions versions attempts transitions
		operations executions builds results records log logs phases states stages steps conditions`)
)

// readNested reads what a status holds for each of its parents, members or components.
func readNested(r customReader, s *signals) {
	for _, key := range r.keys() {
		if phraseOf(key).past() {
			continue
		}
		items, isList := r.status[key].([]any)
		switch {
		case isList && fieldsAttached[key] && slices.ContainsFunc(items, nestedIsAttachment):
			readAttached(r, s, key, items)
		case !isList:
			readMember(r, s, key, r.status[key])
		case !wordsOfRecords[phraseOf(key).last()]:
			for _, item := range items {
				readMember(r, s, key, item)
				readMemberPhase(r, s, key, item)
				readMemberCounts(s, key, item)
				readMemberReport(r, s, key, item)
			}
		}
	}
}

func nestedIsAttachment(item any) bool {
	return slices.ContainsFunc([]string{"conditions", "parentRef", "ancestorRef"}, func(name string) bool {
		return customField(item, name) != nil
	})
}

// readAttached needs every attachment to be accepted, and every parent in the spec to have answered.
func readAttached(r customReader, s *signals, key string, items []any) {
	var wanted []any
	if key == "parents" {
		wanted, _ = customField(r.object, "spec.parentRefs").([]any)
	}
	items = withoutLeftovers(r, items)
	for _, item := range items {
		// Controllers leave behind the entry of a parent that the spec has dropped.
		if len(wanted) > 0 && !slices.ContainsFunc(wanted, func(ref any) bool { return answers(r, item, ref) }) {
			continue
		}
		v, ok := nestedVerdict(r, key, item)
		if !ok {
			v = Is(Progressing, "NotAccepted", "%s has no Accepted condition yet", nestedName(key, item))
		}
		s.whole = append(s.whole, v)
	}
	for _, ref := range wanted {
		if !slices.ContainsFunc(items, func(item any) bool { return answers(r, item, ref) }) {
			s.whole = append(s.whole, Is(Progressing, "NotAccepted", "its parent %s has not accepted it yet", customText(ref, "name")))
		}
	}
}

// withoutLeftovers drops the entries that a controller did not touch when it wrote others for the
// current generation.
func withoutLeftovers(r customReader, items []any) []any {
	current := func(item any) bool { return conditionsIn(customField(item, "conditions")).speakOf(r.generation) }
	return slices.DeleteFunc(slices.Clone(items), func(item any) bool {
		controller := customText(item, "controllerName")
		dated := conditionsIn(customField(item, "conditions")).speakOf(0)
		return controller != "" && dated && !current(item) && slices.ContainsFunc(items, func(other any) bool {
			return customText(other, "controllerName") == controller && current(other)
		})
	})
}

// answers reports whether an entry of status.parents is about a reference in the spec. Where the
// reference names no section, a controller may answer once for each.
func answers(r customReader, item, ref any) bool {
	got := customField(item, "parentRef")
	own := customText(r.object, "metadata.namespace")
	gotNamespace, namespace := cmp.Or(customText(got, "namespace"), own), cmp.Or(customText(ref, "namespace"), own)
	section := customText(ref, "sectionName")
	return customText(got, "name") == customText(ref, "name") &&
		(gotNamespace == namespace || gotNamespace == "" || namespace == "") &&
		(section == "" || section == customText(got, "sectionName"))
}

func readMember(r customReader, s *signals, key string, item any) {
	// A member counts its own generations.
	r.generation = 0
	if v, ok := nestedVerdict(r, key, item); ok {
		// One member's end is not the end of the whole.
		v.State = max(v.State, Failing)
		s.parts = append(s.parts, v)
	}
}

// readMemberPhase holds the object back while a member of one of its lists is broken or on its way.
// Members that are all well prove nothing, since the list may be short.
func readMemberPhase(r customReader, s *signals, key string, item any) {
	fields, isMap := item.(map[string]any)
	if !isMap || r.runsOnce {
		return
	}
	for _, name := range []string{"phase", "state", "status", "health"} {
		text := customText(fields, name)
		v := Is(Progressing, customReason(text), "%s.%s is %s%s", nestedName(key, item), name, text, messageIn(fields))
		switch phraseOf(text).tone() {
		case toneBad:
			v.State = Failing
			s.whole = append(s.whole, v)
		case toneBusy:
			s.whole = append(s.whole, v)
		case toneUnmet:
			s.doubts = append(s.doubts, v)
		case toneNone, toneGood, tonePaused:
		}
	}
}

// readMemberReport reads a member's errors. In a list such as byPod, each member is a replica of the
// controller, and says which generation of this object it has taken in.
func readMemberReport(r customReader, s *signals, key string, item any) {
	name := nestedName(key, item)
	if text := cmp.Or(errorText(customField(item, "errors")), errorText(customField(item, "error"))); text != "" && !r.runsOnce {
		s.parts = append(s.parts, Is(Failing, "ErrorReported", "%s has an error: %s", name, text))
	}
	observed := customField(item, "observedGeneration")
	if _, dated := wholeNumber(observed); !dated || phraseOf(key).joined() == "" || phraseOf(key)[0] != "by" {
		return
	}
	v, behind := generationBehind(r.generation, observed)
	if !behind {
		if v = Is(Ready, "Observed", "each entry of status.%s has taken it in", key); customField(item, "enforced") == false {
			v = Is(Progressing, "NotEnforced", "%s does not enforce it yet", name)
		}
	}
	s.parts = append(s.parts, v)
}

func readMemberCounts(s *signals, key string, item any) {
	fields, _ := item.(map[string]any)
	for _, v := range countsIn(fields, nil) {
		if v.State != Ready {
			v.Message = nestedName(key, item) + ": " + v.Message
			s.doubts = append(s.doubts, v)
		}
	}
}

func nestedVerdict(r customReader, key string, item any) (Result, bool) {
	var inner signals
	r.readConditions(&inner, conditionsIn(customField(item, "conditions")))
	v := inner.verdict()
	v.Message = nestedName(key, item) + ": " + v.Message
	return v, v.State != Unknown
}

func nestedName(key string, item any) string {
	for _, path := range []string{"name", "parentRef.name", "ancestorRef.name", "id"} {
		if name := customText(item, path); name != "" {
			return "status." + key + "[" + name + "]"
		}
	}
	return "status." + key
}
