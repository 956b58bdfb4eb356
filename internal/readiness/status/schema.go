package status

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Schema is what a custom kind's OpenAPI schema says of its status. The zero Schema says nothing.
type Schema struct {
	// HasNoStatus is set if the status can hold nothing, and Neutral if nothing that could speak of readiness.
	HasNoStatus, Neutral bool
}

// ReadSchema takes the published schema of a kind, or nil.
func ReadSchema(root map[string]any) Schema {
	fields := propertiesOf(root)
	status, declared := fields["status"].(map[string]any)
	switch {
	case len(fields) == 0, !declared && keepsUnknown(root), keepsUnknown(status):
		return Schema{}
	case !declared || status["type"] == "object" && len(propertiesOf(status)) == 0 && status["additionalProperties"] == nil:
		return Schema{HasNoStatus: true}
	}
	return Schema{Neutral: len(propertiesOf(status)) > 0 && !couldSpeak(status)}
}

func propertiesOf(schema map[string]any) map[string]any {
	fields, _ := schema["properties"].(map[string]any)
	return fields
}

// keepsUnknown is true too of a schema that is kept elsewhere, as an extension API server's is.
func keepsUnknown(schema map[string]any) bool {
	return schema["x-kubernetes-preserve-unknown-fields"] == true || schema["$ref"] != nil || schema["allOf"] != nil
}

var wordsSpeaking = wordSetOf(`condition conditions phase state status statuses health result stage step progress
	ready readiness lifecycle outcome code`)

// couldSpeak reports whether any field, at any depth, could say that its object is not ready. Error
// fields do not count: the conventions read them, and found none set.
func couldSpeak(schema map[string]any) bool {
	for name, value := range propertiesOf(schema) {
		field, _ := value.(map[string]any)
		switch words := phraseOf(name); {
		case words.past() && field["type"] == "string", fieldsOfError[words.last()]:
		case words.has(wordsSpeaking), keepsUnknown(field), couldSpeak(field), field["type"] == "boolean" && (words.tone() != toneNone || wordsStep[words.last()]):
			return true
		case field["type"] == "integer" && words.tone() == toneGood && (words.has(wordsOfWorkers) || len(words) == 1):
			return true
		case field["type"] == "string" && wordsGood[words.last()]:
			return true
		}
		values, _ := field["enum"].([]any)
		if slices.ContainsFunc(values, func(value any) bool { return phraseOf(fmt.Sprint(value)).tone() != toneNone }) {
			return true
		}
	}
	return slices.ContainsFunc([]string{"items", "additionalProperties"}, func(name string) bool {
		inner, isSchema := schema[name].(map[string]any)
		return isSchema && (keepsUnknown(inner) || couldSpeak(inner))
	})
}

// soundsUnsettled reports whether a status holds, under any name, a word of work or of trouble.
func soundsUnsettled(status any) bool {
	return anyText(status, func(text string) bool {
		words := phraseOf(text)
		// Names and addresses are no statements.
		return !strings.ContainsAny(text, "-/@=") && (words.tone() > toneGood || len(words) == 1 && words.gerund()) || customComplains(text, false)
	})
}

// anyText reports whether any string, bool or number inside a value passes a test.
func anyText(value any, test func(string) bool) bool {
	switch v := value.(type) {
	case nil:
		return false
	case map[string]any:
		return anyText(slices.Collect(maps.Values(v)), test)
	case []any:
		return slices.ContainsFunc(v, func(item any) bool { return anyText(item, test) })
	}
	return test(fmt.Sprint(value))
}
