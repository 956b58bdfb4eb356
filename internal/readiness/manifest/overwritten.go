package manifest

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// inPodTemplate reports whether a place is within a pod template, a CronJob's included.
func (l location) inPodTemplate() bool {
	return l.under("spec", "template") || l.under("spec", "jobTemplate", "spec", "template")
}

// Overwritten reports whether a pod template differs from the manifest because of a later write,
// such as kubectl rollout undo or set image. A webhook's change at admission is not one: the
// server has by then recorded the field as the applier's. byHelm says that Helm applied the
// manifest, under whatever name; otherwise the applier is who wrote the annotation that proves it.
func Overwritten(desired, live *unstructured.Unstructured, hashAnnotation string, byHelm bool, options Options) bool {
	entries, _ := dig(live.Object, "metadata", "managedFields").([]any)
	var appliers, others []any
	for _, entry := range entries {
		fields := dig(entry, "fieldsV1")
		manager, _ := dig(entry, "manager").(string)
		annotations := dig(fields, "f:metadata", "f:annotations")
		if dig(annotations, "f:"+lastApplied) != nil || dig(annotations, "f:"+hashAnnotation) != nil ||
			dig(entry, "operation") == "Apply" && manager == "kubectl" && !byHelm || byHelm && !strings.HasPrefix(manager, "kubectl") {
			appliers = append(appliers, fields)
		} else {
			others = append(others, fields)
		}
	}
	c, _ := compare(desired, live, options)
	return len(appliers) > 0 && slices.ContainsFunc(c.found, func(f finding) bool {
		if f.removed {
			return f.at.inPodTemplate() && slices.ContainsFunc(others, f.at.ownedBy)
		}
		return f.at.inPodTemplate() && !slices.ContainsFunc(appliers, f.at.ownedBy)
	})
}

// ownedBy reports whether a manager's fieldsV1 has this place, or an atomic value around it.
func (l location) ownedBy(fields any) bool {
	for i, s := range l {
		children, _ := fields.(map[string]any)
		if len(children) == 0 {
			return children != nil && i > 0
		}
		if fields = children["f:"+s.key]; s.index < 0 {
			continue
		}
		for name, child := range children {
			var keys map[string]any
			if text, keyed := strings.CutPrefix(name, "k:"); keyed && json.Unmarshal([]byte(text), &keys) == nil {
				// A key that the entry leaves out, such as a port's protocol, has its default.
				maps.DeleteFunc(keys, func(key string, value any) bool {
					return dig(s.entry, key) == nil || equalJSON(value, dig(s.entry, key))
				})
				if len(keys) == 0 {
					fields = child
				}
			}
		}
	}
	return fields != nil
}
