package status

import (
	"slices"
	"strings"
	"time"
)

// wordsOfSuccess name a time at which work went well.
var wordsOfSuccess = wordSetOf(`success successful succeeded sync synced resync synchronized synchronization applied completed completion`)

// readTraces reads what a controller leaves behind when it has no condition or phase to set.
func readTraces(r customReader, s *signals) {
	for _, key := range r.keys() {
		words, text := phraseOf(key), customText(r.status, key)
		at, err := time.Parse(time.RFC3339, text)
		switch addresses, _ := customField(r.status[key], "ingress").([]any); {
		case err == nil && !at.IsZero() && words.has(wordsOfSuccess) && words.tone() < toneUnmet && !words.has(wordsOfPlans):
			s.traces = append(s.traces, Is(Ready, "Synced", "status.%s is set, and nothing is reported wrong", key))
		case key == "loadBalancer" && len(addresses) > 0:
			s.traces = append(s.traces, Is(Ready, "AddressAssigned", "its load balancer has an address"))
		case text == "true" && len(words) == 1 && wordsStep[words[0]]:
			s.traces = append(s.traces, Is(Ready, customReason(key), "status.%s is true", key))
		case text == "true" && (words.has(wordsNegating) || words.tone() > toneGood), text == "false" && (wordsStep[words.last()] || words.tone() == toneGood):
			s.puzzled = true
		}
	}
	if len(s.traces) > 0 && (r.runsOnce || soundsUnsettled(r.status)) {
		s.puzzled = true
	}
}

var wordsOfPlans = wordSetOf(`next attempt attempted start started scheduled`)

// wordsOfStarting name a stage that lies behind an object which has since become ready.
var wordsOfStarting = wordSetOf(`creating initializing initialising provisioning pending starting installing`)

// withoutHistory drops what is over from a list of conditions that is kept as a log: one in which
// nothing is ever set to False. If a type comes twice, only the latest entries stand. Otherwise a
// later Ready ends an earlier stage, but not an earlier trouble, which may still hold.
func withoutHistory(conditions any) any {
	entries, _ := conditions.([]any)
	var log looseConditions
	for _, entry := range entries {
		if log = append(log, conditionFrom("", entry)); log[len(log)-1].status != conditionTrue {
			return conditions
		}
	}
	if len(log) < 2 {
		return conditions
	}
	latest := log[0]
	for _, c := range log {
		if !c.olderThan(latest) {
			latest = c
		}
	}
	repeats := len(conditionsIn(conditions)) < len(log)
	return slices.DeleteFunc(slices.Clone(entries), func(entry any) bool {
		c := conditionFrom("", entry)
		stage := wordsOfStarting[phraseOf(c.name).joined()] || roleOf(c.name) == roleUnready && phraseOf(c.name).last() == "ready"
		over := c.olderThan(latest) || repeats && c.changed.IsZero() && c.name != latest.name
		return over && (repeats && isLog(log) || stage && strings.EqualFold(latest.name, "Ready"))
	})
}

// isLog tells a log from a set of conditions with one entry written twice: in a log, each entry
// takes the place of another.
func isLog(log looseConditions) bool {
	for i, c := range log {
		if j := slices.IndexFunc(log, func(other looseCondition) bool { return other.name == c.name }); j < i-1 {
			return true
		}
	}
	return false
}
