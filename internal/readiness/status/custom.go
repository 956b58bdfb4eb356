package status

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

const (
	customHintNoStatus = `Check that its operator is running. If this kind never gets a status, set until = "exists".`
	customHintOwnRule  = `Say what ready means for this kind with conditions or ready_when, as in ` +
		`ready_when = "status.phase == 'Done'", or set until = "exists"`
	customHintRule    = customHintOwnRule + `.`
	customHintUnknown = customHintOwnRule + ` or on_unknown = "pass".`
)

// Custom judges a kind that has no rule of its own. An unobserved generation comes first, since it
// voids the rest. Then the signals in the status are read, and the worst one wins.
//
// noStatusSubresource is true when discovery shows that the kind has none, so that an empty status
// is all that there may ever be.
func Custom(obj *unstructured.Unstructured, noStatusSubresource bool) Result {
	return customJudge(obj, projectRowFor(obj), noStatusSubresource)
}

func customJudge(obj *unstructured.Unstructured, row projectRow, noStatusSubresource bool) Result {
	stale, behind := Unobserved(obj)
	if behind && !deniesAtGeneration(obj) {
		return stale
	}
	status, _ := obj.Object["status"].(map[string]any)
	if word, isText := obj.Object["status"].(string); isText {
		status = map[string]any{"status": word}
	}
	r := customReader{
		object: obj.Object, status: status, row: row,
		generation: generationOf(obj),
		runsOnce:   customRunsOnce(obj.GetKind()),
	}
	if row.configuration {
		return r.configuration()
	}
	if customBlank(obj.Object["status"]) {
		// Some kinds write their status without the subresource, and a backup is not done by existing.
		if noStatusSubresource && !row.expectsStatus() && !r.runsOnce {
			return Is(Ready, "Exists", "it exists, and its kind reports no status").As(Silent)
		}
		return r.pausedOr(Is(Progressing, "NoStatus", "it has no status yet").WithHint(customHintNoStatus).As(Silent))
	}
	if v, behind := r.staleness(); behind {
		return v
	}
	v := r.pausedOr(r.read().verdict())
	if behind && v.State == Ready {
		return stale
	}
	if retry, _ := conditionsIn(status["conditions"]).named(row.retriesWhile); v.State == Failing && retry.status == conditionTrue {
		v.Class = Retrying
	}
	return v
}

// customReader reads the signals of one object.
type customReader struct {
	object, status map[string]any
	row            projectRow
	generation     int64
	// runsOnce is true of kinds such as a backup or a build, for which running is not yet ready and
	// failure is final.
	runsOnce bool
}

// signals is what a status says, by how far it can be trusted to speak for the whole object.
type signals struct {
	// whole holds verdicts on the object: a Ready condition, a phase, a Degraded condition.
	whole []Result
	// parts holds verdicts on pieces of it, such as BackupReady. Operators leave those unmet for
	// features that are off or optional, so they do not count against an object that is summed up.
	parts []Result
	// doubts count like parts, but say too little to be a verdict when there is nothing else.
	doubts []Result
	// traces are signs of work well done, such as the time of the last sync. They decide only if
	// nothing else has spoken, there is no doubt, and all of the status was understood.
	traces []Result
	// puzzled is set by a condition or a word of state that is not understood.
	puzzled bool
	// strangePhase is a status.phase that is not understood. NameFilter a Ready condition makes up for it.
	strangePhase string
	// summedUp is true when a Ready condition, which by convention covers all the parts, is True.
	summedUp bool
}

func (r customReader) read() signals {
	var s signals
	r.readProject(&s)
	if r.row.alone {
		return s
	}
	conditions := r.status["conditions"]
	if history, _ := conditions.([]any); r.row.lastConditionOnly && len(history) > 0 {
		conditions = history[len(history)-1:]
	}
	r.readConditions(&s, conditionsIn(withoutHistory(conditions)))
	r.readFields(&s)
	readNested(r, &s)
	readRollout(r, &s)
	readSpecVersion(r, &s)
	readCounts(r, &s)
	readTraces(r, &s)
	return s
}

func (s signals) verdict() Result {
	if len(s.whole)+len(s.parts) == 0 {
		if len(s.traces) > 0 && len(s.doubts) == 0 && !s.puzzled {
			return s.traces[0]
		}
		return Is(Unknown, "UnrecognizedStatus", "its status has no condition, phase or count that is known to mean ready").
			WithHint(customHintUnknown).As(Unrecognized)
	}
	all := s.whole
	if !s.summedUp || slices.ContainsFunc(all, func(v Result) bool { return v.State != Ready }) {
		all = slices.Concat(all, s.parts, s.doubts)
	}
	worst := worstOf(all)
	if worst.State == Ready && !s.summedUp && s.strangePhase != "" {
		return Is(Unknown, "UnrecognizedStatus", "status.phase is %s, which is not known to mean ready", s.strangePhase).WithHint(customHintUnknown).As(Unrecognized)
	}
	return worst
}

// staleness looks for the generation in the places where operators keep it besides the usual one.
// If the Ready condition is out of date, so is whatever carries no generation of its own.
func (r customReader) staleness() (Result, bool) {
	ready, _ := conditionsIn(r.status["conditions"]).named("Ready")
	if v, behind := generationBehind(r.generation, ready.observed); behind {
		return v, true
	}
	if r.row.behind != nil {
		if what := r.row.behind(r.object); what != "" {
			return Is(Progressing, "GenerationNotObserved", "%s", what).As(StaleStatus), true
		}
	}
	if r.status["observedGeneration"] != nil {
		return Result{}, false
	}
	for _, key := range fieldsOfGeneration {
		if v, behind := generationBehind(r.generation, r.status[key]); behind {
			return v, true
		}
	}
	return Result{}, false
}

// keys returns the fields of the status, in order, less the conditions and what the row ignores.
func (r customReader) keys() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(r.status)), func(key string) bool {
		return key == "conditions" || slices.Contains(r.row.ignores, key)
	})
}

// pausedOr explains an object that is waiting because someone told its controller to stop.
func (r customReader) pausedOr(v Result) Result {
	if v.State != Progressing {
		return v
	}
	for _, path := range []string{"spec.suspend", "spec.suspended", "spec.paused", "spec.pause"} {
		if customField(r.object, path) == true {
			return Is(Suspended, "Suspended", "%s is true, and %s", path, v.Message)
		}
	}
	return v
}

// configuration passes a kind that nothing needs to act on, unless a controller has refused it or
// has a Ready condition for it after all.
func (r customReader) configuration() Result {
	_, hasReady := conditionsIn(r.status["conditions"]).named("Ready")
	if v := r.read().verdict(); hasReady || v.State <= Failing {
		return v
	}
	return Is(Ready, "Exists", "it exists, and its kind is configuration alone")
}

var (
	wordsRunOnce = wordSetOf(`job run backup restore build workflow migration snapshot experiment test scan
		upload download execution operation promotion`)
	wordsRepeating = wordSetOf(`cron scheduled schedule scaled periodic recurring`)
)

func customRunsOnce(kind string) bool {
	words := phraseOf(kind)
	return wordsRunOnce[words.last()] && !words.has(wordsRepeating)
}
