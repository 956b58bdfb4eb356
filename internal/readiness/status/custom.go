package status

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

const (
	customHintNoStatus = `Check that its operator is running. If this kind never gets a status, set until = "exists".`
	customHintRule     = `Say what ready means for this kind with conditions or ready_when, as in ` +
		`ready_when = "status.phase == 'Done'", or set until = "exists" or on_unknown = "pass".`
)

// Custom judges a kind that has no rule of its own. An unobserved generation comes first, since it
// voids the rest. Then every signal that the status holds is read, and the worst one wins.
//
// noStatusSubresource is true when discovery shows that the kind has none, so that an empty status
// is all that there may ever be.
func Custom(obj *unstructured.Unstructured, noStatusSubresource bool) Verdict {
	return customJudge(obj, projectRowFor(obj), noStatusSubresource)
}

func customJudge(obj *unstructured.Unstructured, row projectRow, noStatusSubresource bool) Verdict {
	if v, behind := Unobserved(obj); behind {
		return v
	}
	if customBlank(obj.Object["status"]) {
		if noStatusSubresource {
			return Is(Ready, "Exists", "it exists, and its kind reports no status")
		}
		return Is(Progressing, "NoStatus", "it has no status yet").WithHint(customHintNoStatus)
	}
	for _, c := range conditionsIn(customField(obj.Object, "status.conditions")) {
		if c.name != "Ready" {
			continue
		}
		if v, behind := generationBehind(generationOf(obj), c.observed); behind {
			return v
		}
		switch {
		case c.status == conditionTrue:
			return c.verdict(Ready)
		case phraseOf(c.reason).tone() == toneBad:
			return c.verdict(Failing)
		}
		return c.verdict(Progressing)
	}
	return Is(Unknown, ReasonUnrecognized, "its status says nothing known about readiness").WithHint(customHintRule)
}

type projectRow struct{}

func projectRowFor(*unstructured.Unstructured) projectRow { return projectRow{} }
