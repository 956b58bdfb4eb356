package manifest

import (
	"encoding/json"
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
		if isApplier(entry, hashAnnotation, byHelm) {
			appliers = append(appliers, dig(entry, "fieldsV1"))
		} else {
			others = append(others, dig(entry, "fieldsV1"))
		}
	}
	if len(appliers) == 0 {
		return false
	}
	c, _ := compare(desired, live, options)
	return slices.ContainsFunc(c.found, func(f finding) bool {
		switch {
		case !f.at.inPodTemplate():
			return false
		case f.removed:
			return slices.ContainsFunc(others, f.at.ownedBy)
		}
		return !slices.ContainsFunc(appliers, f.at.ownedBy)
	})
}

// isApplier reports whether an entry of managedFields is that of whoever applied the manifest.
func isApplier(entry any, hashAnnotation string, byHelm bool) bool {
	annotations := dig(entry, "fieldsV1", "f:metadata", "f:annotations")
	if dig(annotations, "f:"+lastApplied) != nil || dig(annotations, "f:"+hashAnnotation) != nil {
		return true
	}
	manager, _ := dig(entry, "manager").(string)
	if byHelm {
		return !strings.HasPrefix(manager, "kubectl")
	}
	return manager == "kubectl" && dig(entry, "operation") == "Apply"
}

// ownedBy reports whether a manager's fieldsV1 has this place, or an atomic value around it.
func (l location) ownedBy(fields any) bool {
	for depth, s := range l {
		children, _ := fields.(map[string]any)
		if len(children) == 0 {
			// An empty set below the root stands for an atomic value.
			return children != nil && depth > 0
		}
		if s.index < 0 {
			fields = children["f:"+s.key]
		} else {
			fields = fieldsOfEntry(children, s.entry)
		}
	}
	return fields != nil
}

// fieldsOfEntry finds a list's entry in fieldsV1, where it is named like k:{"name":"app"}.
func fieldsOfEntry(children map[string]any, entry any) any {
	for name, child := range children {
		text, keyed := strings.CutPrefix(name, "k:")
		var keys map[string]any
		if keyed && json.Unmarshal([]byte(text), &keys) == nil && hasKeys(entry, keys) {
			return child
		}
	}
	return nil
}

// hasKeys takes a key that the entry leaves out, such as a port's protocol, to have its default.
func hasKeys(entry any, keys map[string]any) bool {
	for key, value := range keys {
		if written := dig(entry, key); written != nil && !equalJSON(value, written) {
			return false
		}
	}
	return true
}
