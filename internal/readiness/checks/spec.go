// Package checks owns what a wait consists of. A Spec, the kinds resolved so far and the deployed Helm
// release give its checks, and the quorums that say how many must be ready. It is pure.
package checks

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"

	"terraform-provider-k8s/internal/readiness/manifest"
	"terraform-provider-k8s/internal/readiness/status"
)

// Spec is one wait.
type Spec struct {
	// Title names it in progress lines and reports. If it is empty, Subject does.
	Title string
	// Namespace is for objects that name none.
	Namespace string
	Targets   []Target
	// Rules are the provider's, each for a whole kind.
	Rules    []Target
	Manifest []manifest.Object
	// Prior is the manifest of the last wait that passed, against which removals are found.
	Prior []manifest.Object
	// Release is a Helm release, and Revision, if not 0, the least revision of it that will do.
	Release  string
	Revision int
	// EarlierRevisions are the revisions that earlier runs of this gate were asked for. A rollback
	// that undoes one of them fails the wait.
	EarlierRevisions []int
	// CompletedJobs are the Jobs that earlier runs of this gate saw complete.
	CompletedJobs []CompletedJob
	// Accepts must go through a dry-run create.
	Accepts []manifest.Object
	Probes  []status.Probe
	HTTP    []status.HTTPCheck
	status.Options

	// Began is when Timeout started to run, if that was before the wait.
	Began                time.Time
	Timeout, ErrorWindow time.Duration
	// StableFor is nil to hold only containers that have proved nothing.
	StableFor *time.Duration
	LogLines  int
	// Progress receives a line for each change. It may be nil.
	Progress func(line string)
}

// CompletedJob records a Job that a gate saw complete, so that the gate still passes after a TTL has
// deleted the Job. Its JSON is a stored format.
type CompletedJob struct {
	Namespace string    `json:"namespace"`
	Name      string    `json:"name"`
	UID       string    `json:"uid"`
	Created   time.Time `json:"created"`
	// ManifestHash identifies the Job's document in the manifest or release. It is empty if there was none.
	ManifestHash string `json:"manifest_hash,omitempty"`
}

// NeedsCluster is false of a wait for URLs alone.
func (s *Spec) NeedsCluster() bool {
	return len(s.Targets)+len(s.Manifest)+len(s.Accepts)+len(s.Probes) > 0 || s.Release != "" ||
		slices.ContainsFunc(s.HTTP, func(check status.HTTPCheck) bool { return !check.Direct() })
}

// Subject names its release, or else the first thing that it waits for.
func (s *Spec) Subject() string {
	objects := slices.Concat(s.Manifest, s.Accepts)
	switch t := slices.IndexFunc(s.Targets, func(t Target) bool { return t.Until != status.UntilSkip }); {
	case s.Release != "":
		return s.Release
	case t >= 0 && len(s.Manifest) == 0:
		byLabel, byField := s.Targets[t].selectors()
		return strings.TrimSpace(s.Targets[t].Kind + " " + cmp.Or(s.Targets[t].Name, byLabel, byField))
	case len(objects) > 0:
		return objects[0].GetKind() + " " + objects[0].GetName()
	case len(s.HTTP) > 0:
		return s.HTTP[0].Ref().Name
	}
	return ""
}

// Target selects objects of one kind, and says what is asked of them.
type Target struct {
	Kind, APIVersion string
	Name             string
	// Labels and Fields are nil if not given.
	Labels        labels.Selector
	Fields        fields.Selector
	Namespace     string
	AllNamespaces bool
	// The counts are nil if not given.
	MinCount, MaxCount, MinReady *int
	status.Criteria
}

func (t *Target) kindRef() KindRef {
	if t.Until == status.UntilAbsent {
		return KindRef{Name: t.Kind, APIVersion: t.APIVersion, Absent: true}
	}
	return KindRef{Name: t.Kind, APIVersion: t.APIVersion, exact: t.APIVersion != ""}
}

// specificity ranks a name above a selector, and that above a kind alone.
func (t *Target) specificity() int {
	switch {
	case t.Name != "":
		return 2
	case t.Labels != nil || t.Fields != nil:
		return 1
	}
	return 0
}

// selectors returns the label and field selectors as text.
func (t *Target) selectors() (byLabel, byField string) {
	return cmp.Or(t.Labels, labels.Everything()).String(), cmp.Or(t.Fields, fields.Everything()).String()
}

// selects applies the target's selectors to an object as it is written.
func (t *Target) selects(obj *unstructured.Unstructured) bool {
	if t.Labels != nil && !t.Labels.Matches(labels.Set(obj.GetLabels())) {
		return false
	}
	if t.Fields == nil {
		return true
	}
	values := fields.Set{}
	for _, requirement := range t.Fields.Requirements() {
		if value, ok, _ := unstructured.NestedFieldNoCopy(obj.Object, strings.Split(requirement.Field, ".")...); ok {
			values[requirement.Field] = fmt.Sprint(value)
		}
	}
	return t.Fields.Matches(values)
}
