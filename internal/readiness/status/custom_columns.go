package status

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"terraform-provider-k8s/internal/readiness/kube"
)

var (
	columnsOfState = wordSetOf(`status phase state health`)
	columnsOfTruth = wordSetOf(`ready valid synced available programmed`)
)

// columns is what the printer columns of one object say.
type columns struct {
	// declared is set if its kind has a column for readiness, which may be empty or not understood.
	declared bool
	verdicts []Result
}

// readColumns reads the columns that kubectl get would show of its status.
func readColumns(s scope, obj *Object) (found columns, _ Read) {
	row, read := s.Row(obj.Kind, kube.KeyOf(obj.Unstructured))
	if !read.OK() {
		return found, read
	} else if row == nil || row.GetUID() != obj.GetUID() || row.GetGeneration() < obj.GetGeneration() {
		return found, Read{} // its stream is behind the object's
	}
	cells, _ := row.Object[kube.CellsField].(map[string]any)
	strange := false
	for _, name := range slices.Sorted(maps.Keys(cells)) {
		kind, text := strings.ToLower(name), fmt.Sprint(cells[name])
		if !columnsOfState[kind] && !columnsOfTruth[kind] {
			continue
		}
		// A column may show the spec, which says what is wanted and not what is.
		if cells[name] != nil && !anyText(obj.Object["status"], func(value string) bool { return value == text }) {
			found.declared = found.declared || row.GetResourceVersion() != obj.GetResourceVersion()
			continue
		}
		found.declared = true
		if v, understood := readCell(obj, name, text); understood {
			found.verdicts = append(found.verdicts, v)
		} else if cells[name] != nil && len(phraseOf(text)) == 1 {
			strange = true
		}
	}
	if strange { // good news in one column does not make up for a word that is not understood in another
		found.verdicts = slices.DeleteFunc(found.verdicts, func(v Result) bool { return v.State == Ready })
	}
	return found, read
}

func readCell(obj *Object, column, text string) (_ Result, understood bool) {
	const longestState = 4
	words, state := phraseOf(text), Progressing
	switch have, want, isRatio := countRatio(text); {
	case isRatio && want > 0:
		if have >= want {
			state = Ready
		}
	case isBoolText(text), words.joined() == "yes", words.joined() == "no":
		if strings.EqualFold(text, "true") || strings.EqualFold(text, "yes") {
			state = Ready
		}
	case len(words) > longestState: // a message, which can tell of failure and of nothing else
		return Is(Failing, "ErrorReported", "its %s column says: %s", column, text), customComplains(text, false)
	default:
		if state, understood = stateOfPhase(words, true, customRunsOnce(obj.GetKind())); !understood {
			return Result{}, false
		}
	}
	return Is(state, customReason(text), "its %s column shows %s", column, text), true
}
