package status

import (
	"slices"
	"strings"
)

// conditionRole is what a type of condition is for.
type conditionRole uint8

const (
	roleNone     conditionRole = iota
	roleDecides                // Ready, Available: must be True
	rolePart                   // DatabaseReady: should be True
	roleStep                   // Initialized: must not be False, and proves nothing when True
	roleTrouble                // Degraded, ReconcileError: bad when True
	roleUnready                // NotReady: Ready the other way round
	roleActivity               // Reconciling: under way when True
	rolePaused
)

var (
	conditionsDeciding = wordSetOf(`ready available healthy programmed synced accepted reconciled succeeded
		established resolvedrefs valid`)
	conditionsOfCompletion = wordSetOf(`succeeded complete completed finished done successful success`)
	wordsSetting           = wordSetOf(`enabled disabled allowed limited supported`)
	wordsAdvisory          = wordSetOf(`warn warning warnings`)
	wordsStep              = wordSetOf(`initialized initialised created scheduled validated resolved registered
		launched started approved`)
)

func roleOf(name string) conditionRole {
	words := phraseOf(name)
	if conditionsDeciding[words.joined()] {
		return roleDecides
	}
	t := words.tone()
	switch last := words.last(); {
	case words.past(), words.has(wordsAdvisory):
		return roleNone
	case wordsSetting[last] && !words.has(wordsNegating):
		return roleNone
	case t == toneUnmet:
		return roleUnready
	case wordsStep[last] && t != toneBad:
		return roleStep
	case len(words) > 1 && words[0] == "no" && words[1:].tone() == toneBad:
		return roleStep
	case wordsGood[last] && !words.has(wordsNegating):
		// The last word is the predicate: ScalingActive is no activity.
		if last == "available" && words.has(wordsOffered) {
			return roleNone
		}
		return rolePart
	}
	return map[tone]conditionRole{
		toneBad: roleTrouble, toneBusy: roleActivity, tonePaused: rolePaused, toneGood: rolePart,
	}[t]
}

// wordsOffered turn "available" into news: UpgradeAvailable.
var wordsOffered = wordSetOf(`upgrade upgrades update updates`)

func (r customReader) readConditions(s *signals, all looseConditions) {
	all = slices.DeleteFunc(slices.Clone(all), func(c looseCondition) bool { return slices.Contains(r.row.ignores, c.name) })
	// The Ready condition goes first, so that it gives the message when others are no worse.
	ready, hasReady := all.named("Ready")
	if i := slices.IndexFunc(all, func(c looseCondition) bool { return c.name == ready.name }); hasReady && i > 0 {
		all = slices.Insert(slices.Delete(all, i, i+1), 0, ready)
	}
	current := all.speakOf(r.generation)
	for _, c := range all {
		role := roleOf(c.name)
		if slices.Contains(r.row.troubles, c.name) {
			role = roleTrouble
		}
		if v, behind := generationBehind(r.generation, c.observed); behind {
			// Some controllers touch only the conditions that a pass has changed, so a lesser one
			// may lag for good beside a current one.
			if role == roleDecides || !current {
				s.whole = append(s.whole, v)
			} else if role == rolePart {
				s.parts = append(s.parts, v)
			}
			continue
		}
		r.readCondition(s, c, role, hasReady)
	}
}

func (r customReader) readCondition(s *signals, c looseCondition, role conditionRole, hasReady bool) {
	name, reason := phraseOf(c.name).joined(), phraseOf(c.reason)
	// Argo CD and others list a trouble only while it lasts, with no status.
	raised := c.status == conditionTrue || c.status == ""
	switch role {
	case roleDecides:
		r.readDeciding(s, c, hasReady)
	case rolePart, roleStep:
		r.readPart(s, c, role, hasReady)
	case roleTrouble:
		if raised && (name == "stalled" || name == "failed" && r.runsOnce) {
			s.whole = append(s.whole, c.verdict(Failed))
		} else if raised && !strings.EqualFold(c.severity, "Info") {
			s.whole = append(s.whole, c.verdict(r.row.stateOf(c, Failing)))
		} else if c.status == conditionFalse && reason.tone() == toneGood && name != "stalled" {
			s.traces = append(s.traces, c.verdict(Ready))
		}
	case roleUnready:
		if c.status == conditionTrue {
			s.whole = append(s.whole, c.verdict(r.unmet(c)))
		}
	case roleActivity:
		excused := r.row.stateOf(c, Failing) != Failing
		switch t := reason.tone(); {
		case c.status != conditionUnknown && t == toneBad && !excused && !reason.optional():
			s.whole = append(s.whole, c.verdict(Failing))
		// As on a Deployment, Progressing may stay True with a reason that says it is over.
		case c.status == conditionTrue && t != toneGood:
			s.whole = append(s.whole, c.verdict(Progressing))
		}
	case rolePaused:
		if c.status == conditionTrue {
			s.parts = append(s.parts, c.verdict(Suspended))
		}
	case roleNone:
		// An unknown type may be True when all is well or when it is not, so only its reason can tell.
		if words := phraseOf(c.name); c.status == conditionTrue && reason.tone() == toneGood && !words.has(wordsNegating) && !words.has(wordsAdvisory) {
			s.traces = append(s.traces, c.verdict(Ready))
		} else if !words.past() && !words.has(wordsAdvisory) {
			s.puzzled = true
		}
		if c.status == conditionTrue || phraseOf(c.name).past() || reason.has(wordsNegating) {
			return
		}
		if t := reason.tone(); t == toneBad && c.status == conditionFalse {
			s.parts = append(s.parts, c.verdict(r.row.stateOf(c, Failing)))
		} else if t == toneBusy {
			s.doubts = append(s.doubts, c.verdict(Progressing))
		}
	}
}

func (r customReader) readDeciding(s *signals, c looseCondition, hasReady bool) {
	name, reason := phraseOf(c.name).joined(), phraseOf(c.reason)
	v := r.wantTrue(c)
	switch {
	// Succeeded in place of Ready is how a kind says that it runs once.
	case name == "succeeded" && !hasReady && c.status == conditionFalse:
		if t := reason.tone(); t != toneBusy && t != tonePaused && !wordsRunning[reason.last()] {
			v.State = Failed
		}
	case v.State != Ready:
	case name == "ready", name == "succeeded" && !hasReady:
		s.summedUp = true
	// Neither is more than a step on the way.
	case name == "resolvedrefs", r.runsOnce && name != "available" && name != "succeeded":
		return
	}
	s.whole = append(s.whole, v)
}

func (r customReader) readPart(s *signals, c looseCondition, role conditionRole, hasReady bool) {
	words, reason := phraseOf(c.name), phraseOf(c.reason)
	running := wordsRunning[words.last()]
	v := r.wantTrue(c)
	switch {
	case r.runsOnce && conditionsOfCompletion[words.joined()]:
		s.summedUp = s.summedUp || v.State == Ready
		s.whole = append(s.whole, v)
	case v.State == Ready:
		// Running may be said of the controller's work rather than of the object.
		if running && (r.runsOnce || runningMeansBusy(c)) {
			s.parts = append(s.parts, c.verdict(Progressing))
		} else if role == rolePart && (!r.runsOnce || conditionsOfCompletion[words.last()]) {
			s.parts = append(s.parts, v)
		}
	case reason.optional(), hasReady && strings.EqualFold(c.severity, "Info"), r.runsOnce && running && v.State == Progressing:
	// A part that says it has failed, or is being worked on, is not merely switched off.
	case c.status == conditionFalse && (reason.tone() == toneBad || reason.tone() == toneBusy) && !running:
		s.whole = append(s.whole, v)
	default:
		s.parts = append(s.parts, v)
	}
}

var wordsRunning = wordSetOf(`running active`)

// runningMeansBusy goes by the message. Ansible operators say "Running reconciliation" while they
// work, and afterwards "Awaiting next reconciliation" with the reason Successful.
func runningMeansBusy(c looseCondition) bool {
	message := phraseOf(c.message)
	return len(message) > 0 && !conditionsOfCompletion[phraseOf(c.reason).joined()] &&
		(wordsBusy[message[0]] || message.joined() == "runningreconciliation")
}

// wantTrue judges a condition that ought to be True.
func (r customReader) wantTrue(c looseCondition) Result {
	switch c.status {
	case conditionTrue:
		// Complete=True with the reason JobFailed.
		if reason := phraseOf(c.reason); reason.last() == "failed" && !reason.has(wordsNegating) {
			return c.verdict(Failing)
		}
		return c.verdict(Ready)
	case conditionFalse:
		return c.verdict(r.unmet(c))
	}
	if state, listed := r.row.reasons[c.name+"="+c.status+"/"+c.reason]; listed {
		return c.verdict(state)
	}
	return c.verdict(Progressing)
}

// unmet tells a condition that is not yet met from one that cannot be. Most operators say False
// from the first moment, so it is a failure only where something says so.
func (r customReader) unmet(c looseCondition) State {
	state := Progressing
	switch t := phraseOf(c.reason).tone(); {
	case t == tonePaused:
		state = Suspended
	case t == toneBad, r.row.falseFails, strings.EqualFold(c.severity, "Error"), customComplains(c.message, t == toneBusy):
		state = Failing
	case conditionsOfJudgement[phraseOf(c.name).joined()] && t == toneNone && c.message != "":
		if said := phraseOf(c.message).tone(); said != toneBusy && said != toneUnmet {
			state = Failing
		}
	}
	return r.row.stateOf(c, state)
}

// conditionsOfJudgement are False once a controller has looked and refused, unless it says that it is at work.
var conditionsOfJudgement = wordSetOf(`valid accepted synced`)
