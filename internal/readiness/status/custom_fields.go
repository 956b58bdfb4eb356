package status

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

var (
	// fieldsOfState hold one word on how things stand, alone or at the end of a longer name.
	fieldsOfState = wordSetOf(`phase state status health result`)
	fieldsOfReady = wordSetOf(`ready isready readytouse available healthy`)
	// wordsUnfinished are good news of a service, and only a start for something that runs once.
	wordsUnfinished = wordSetOf(`running active accepted admitted approved valid configured`)
	// wordsInService are good news only as the object's own phase; elsewhere they name settings and events.
	wordsInService = wordSetOf(`enabled open updated live`)
	// What completes may be the undoing: ROLLBACK_COMPLETE, DeleteSucceeded.
	wordsRollingBack = wordSetOf(`rollback`)
	wordsRemoving    = wordSetOf(`delete deletion uninstall destroy`)
	wordsNoError     = wordSetOf(`none nil <nil> null false 0 ok noerror -`)
	fieldsOfError    = wordSetOf(`error errors errormessage errormsg failuremessage failurereason`)
	fieldsOfSchedule = wordSetOf(`lastscheduletime lastscheduledtime`)
	// Most operators clear fieldsOfLastError when all is well again, but some keep them as a record.
	fieldsOfLastError = wordSetOf(`lasterror lasterrors lasterrormessage`)
	// wordsOfChange name a field that tells of the way to the spec, which Ready may not wait for.
	wordsOfChange = wordSetOf(`update upgrade rollout migration deploy deployment install installation sync
		reconcile reconciliation scaling resize restart operation`)
)

// readFields reads phases, bools and error messages. Those at the top of the status speak for the
// whole object; those one level down, or with a longer name, for a part.
func (r customReader) readFields(s *signals) {
	for _, key := range r.keys() {
		words, value := phraseOf(key), r.status[key]
		name := words.joined()
		switch {
		case fieldsOfError[name]:
			if text := errorText(value); text != "" {
				s.whole = append(s.whole, Is(Failing, "ErrorReported", "status.%s is set: %s", key, text))
			}
		case fieldsOfLastError[name]:
			if text := errorText(value); text != "" {
				s.doubts = append(s.doubts, Is(Progressing, "ErrorReported", "status.%s is set: %s", key, text).WithHint(customHintRule))
			}
		case fieldsOfSchedule[name] && customText(r.status, key) != "" && phraseOf(customText(r.object, "kind")).has(wordsRepeating):
			// Like a CronJob, a schedule that has fired has nothing more to become.
			s.parts = append(s.parts, Is(Ready, "Scheduled", "its schedule is running"))
		case words.past():
		case fieldsOfError[words.last()] && !isBoolText(customText(r.status, key)) && errorText(value) != "":
			s.parts = append(s.parts, Is(Failing, "ErrorReported", "status.%s is set: %s", key, errorText(value)))
		case isBoolText(customText(r.status, key)):
			r.readFlag(s, key)
		case fieldsOfState[name]:
			s.whole = append(s.whole, r.phases(s, key, value)...)
		default:
			if _, isMap := value.(map[string]any); isMap || fieldsOfState[words.last()] || wordsGood[name] {
				r.readPartPhases(s, key)
			}
		}
	}
}

func (r customReader) readPartPhases(s *signals, key string) {
	change := phraseOf(key).has(wordsOfChange)
	for _, v := range r.phases(s, key, r.status[key]) {
		v.State = max(v.State, Failing)
		ownHealth := strings.HasPrefix(v.Message, "status."+key+".health ")
		if t := phraseOf(v.Reason).tone(); change && (t == toneBusy || t == toneBad) || ownHealth && t == toneBad {
			s.whole = append(s.whole, v)
		} else {
			s.parts = append(s.parts, v)
		}
	}
}

func isBoolText(text string) bool {
	return strings.EqualFold(text, "true") || strings.EqualFold(text, "false")
}

// readFlag reads a bool as it would a condition of that name.
func (r customReader) readFlag(s *signals, key string) {
	words := phraseOf(key)
	set := strings.EqualFold(customText(r.status, key), "true")
	v := Is(Ready, "Ready", "status.%s is true", key)
	if !set {
		v = Is(Progressing, "NotReady", "status.%s is false%s", key, messageIn(r.status))
	}
	switch {
	case fieldsOfReady[words.joined()]:
		s.whole = append(s.whole, v)
	case len(words) == 1 && wordsBad[words[0]] && set:
		s.whole = append(s.whole, Is(Failing, customReason(key), "status.%s is true%s", key, messageIn(r.status)))
	case set && flagOfWork(words):
		s.whole = append(s.whole, Is(Progressing, customReason(key), "status.%s is true%s", key, messageIn(r.status)))
	case len(words) == 1 && wordsGood[words[0]] && !wordsRunning[words[0]] && !wordsStep[words[0]]:
		s.parts = append(s.parts, v)
	case words.last() == "ready" && words.tone() == toneGood, len(words) == 1 && wordsStep[words[0]] && !set:
		s.doubts = append(s.doubts, v)
	}
}

// flagOfWork tells upgrading and restartPending from a setting, such as autoScaling, and from a step
// that stays taken, such as submitted.
func flagOfWork(words phrase) bool {
	if len(words) > 1 && words[0] == "is" {
		words = words[1:]
	}
	return words.tone() == toneBusy &&
		(len(words) == 1 && words.gerund() || words.last() == "pending" || strings.HasSuffix(words.joined(), "inprogress"))
}

// phases reads a word of state, or the words of state in a map.
func (r customReader) phases(s *signals, key string, value any) []Result {
	fields, isMap := value.(map[string]any)
	if !isMap {
		return r.phase(s, key, customText(r.status, key), r.status)
	}
	var found []Result
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if fieldsOfState[strings.ToLower(name)] {
			found = append(found, r.phase(s, key+"."+name, customText(fields, name), fields)...)
		} else if set, isBool := fields[name].(bool); isBool && fieldsOfReady[strings.ToLower(name)] {
			v := Is(Ready, "Ready", "status.%s.%s is %t", key, name, set)
			if !set {
				v.State, v.Reason = Progressing, "NotReady"
			}
			found = append(found, v)
		}
	}
	return found
}

// phase returns nothing for a word that it does not know, but notes it in s if it sounds like work
// or is the object's own phase.
func (r customReader) phase(s *signals, path, text string, beside map[string]any) []Result {
	words := phraseOf(text)
	state, known := stateOfPhase(words, fieldsOfState[path], r.runsOnce)
	if !known {
		if s.puzzled = s.puzzled || text != ""; words.gerund() {
			s.doubts = append(s.doubts, Is(Progressing, customReason(text), "status.%s is %s", path, text))
		} else if path == "phase" && !wordsStep[words.joined()] {
			s.strangePhase = text
		}
		return nil
	}
	if words.tone() == toneUnmet && customComplains(messageIn(beside), false) {
		state = Failing
	}
	v := Is(state, customReason(text), "status.%s is %s", path, text)
	if state != Ready {
		v.Message += messageIn(beside)
	}
	return []Result{v}
}

// stateOfPhase reads a word of state. own says that it is the whole object's, and not a part's.
func stateOfPhase(words phrase, own, runsOnce bool) (_ State, known bool) {
	switch t := words.tone(); {
	case t == toneNone:
		return Ready, own && wordsInService[words.joined()] && !runsOnce
	case t == toneGood && words.has(wordsRollingBack):
		return Failing, true
	case t == toneGood && !words.has(wordsRemoving) && (!runsOnce || !words.has(wordsUnfinished)):
		return Ready, true
	case t == tonePaused:
		return Suspended, true
	case t == toneBad && runsOnce && words.last() == "failed":
		return Failed, true
	case t == toneBad:
		return Failing, true
	}
	return Progressing, true
}

// messageIn returns ": " and the explanation that stands beside a phase, if there is one.
func messageIn(fields any) string {
	for _, name := range []string{"message", "phaseReason", "statusMessage", "stateMessage", "reason", "description"} {
		if text := customText(fields, name); text != "" {
			return ": " + text
		}
	}
	return ""
}

// errorText reads an error given as text, as a map with a message, or as a list of either.
func errorText(value any) string {
	switch v := value.(type) {
	case bool:
		if v {
			return "true"
		}
	case string:
		if text := strings.Join(strings.Fields(v), " "); !wordsNoError[strings.ToLower(text)] {
			return text
		}
	case map[string]any:
		return cmp.Or(customText(v, "message"), customText(v, "description"), customText(v, "reason"))
	case []any:
		if len(v) > 0 {
			return errorText(v[0])
		}
	}
	return ""
}
