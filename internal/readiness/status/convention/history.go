package convention

import (
	"slices"
	"strings"

	"terraform-provider-k8s/internal/readiness/status"
)

// wordsOfStarting name a stage that lies behind an object which has since become ready.
var wordsOfStarting = wordSetOf(`creating initializing initialising provisioning pending starting installing`)

// currentConditions drops what is over from conditions that are kept as a log, in which nothing is
// ever set to False. If a type comes back, only the latest entries stand. Otherwise a later Ready
// ends an earlier stage, but not an earlier trouble, which may still hold.
func currentConditions(obj *status.Object) status.Conditions {
	entries, _ := status.Field(obj.Object, "status.conditions").([]any)
	if len(entries) < 2 {
		return obj.Conditions()
	}
	log := make([]status.Condition, len(entries))
	for i, entry := range entries {
		log[i] = status.ParseCondition("", entry)
		if log[i].Status != status.ConditionTrue {
			return obj.Conditions()
		}
	}
	latest := log[0]
	for _, condition := range log {
		if !condition.OlderThan(latest) {
			latest = condition
		}
	}

	hasRepeats := len(obj.Conditions()) < len(log)
	onlyLatestStands := hasTypeThatReturns(log)
	endsReady := strings.EqualFold(latest.Type, "Ready")
	var current []any
	for i, condition := range log {
		isEarlierUndated := hasRepeats && condition.LastChange().IsZero() && condition.Type != latest.Type
		isEarlier := condition.OlderThan(latest) || isEarlierUndated
		isPassedStage := endsReady && isStartingStage(condition)
		isOver := onlyLatestStands || isPassedStage
		if !isEarlier || !isOver {
			current = append(current, entries[i])
		}
	}
	return status.ParseConditions(current)
}

func isStartingStage(condition status.Condition) bool {
	name := phraseOf(condition.Type)
	saysNotReady := roleOf(name) == roleUnready && name.last() == "ready"
	return wordsOfStarting[name.joined()] || saysNotReady
}

// hasTypeThatReturns tells a log from a set of conditions with one entry written twice in a row.
func hasTypeThatReturns(log []status.Condition) bool {
	for i, condition := range log {
		first := slices.IndexFunc(log, func(other status.Condition) bool { return other.Type == condition.Type })
		if first < i-1 {
			return true
		}
	}
	return false
}
