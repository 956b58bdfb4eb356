// Package readiness owns the wait. A Spec says what to wait for; streams feed pure rules; and the
// Report says how it ended and why. Every resource, the data source and the action run this engine.
package readiness

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"

	"terraform-provider-k8s/internal/readiness/expr"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/manifest"
	"terraform-provider-k8s/internal/readiness/status"
)

// Spec is one wait.
type Spec struct {
	// Namespace is for objects that name none.
	Namespace string
	Targets   []Target
	Manifest  []manifest.Object
	// Prior is the manifest of the last wait that passed, against which removals are found.
	Prior []manifest.Object
	// Release is a Helm release, and Revision, if not 0, the least revision of it that will do.
	Release  string
	Revision int
	// Accepts must go through a dry-run create.
	Accepts []manifest.Object
	Probes  []Probe

	// Began is when Timeout started to run, if that was before the wait.
	Began                time.Time
	Timeout, ErrorWindow time.Duration
	// StableFor is nil to hold only containers that have proved nothing.
	StableFor *time.Duration

	OnDiff         OnDiff
	Compare        manifest.Options
	HashAnnotation string
	// PassUnknown lets through a status that says nothing we can read.
	PassUnknown bool
	LogLines    int

	// Gone turns the wait round: it passes when nothing matches.
	Gone bool
	// Once ends it as soon as everything has been looked at.
	Once bool
	// Progress receives a line for each change. It may be nil.
	Progress func(line string)
}

// OnDiff says what a difference from the manifest does to the gate.
type OnDiff string

// The values of OnDiff. The zero value acts as DiffWait.
const (
	DiffWait   OnDiff = "wait"
	DiffReport OnDiff = "report"
	DiffFail   OnDiff = "fail"
)

// Until is what is asked of a target's objects.
type Until string

// The values of Until. The zero value acts as UntilReady.
const (
	UntilReady  Until = "ready"
	UntilExists Until = "exists"
	UntilSkip   Until = "skip"
)

// Target selects objects of one kind, and says what makes them ready.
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

	Until                 Until
	Conditions            map[string]string
	ReadyWhen, FailedWhen *expr.Program
	MinEndpoints          int
	Outputs               map[string]*expr.Program
}

// replacesRule reports whether the target's own test stands in for the built-in rule.
func (t *Target) replacesRule() bool {
	return t.ReadyWhen != nil || len(t.Conditions) > 0
}

// readsBody reports whether judging needs more of an object than its metadata.
func (t *Target) readsBody() bool {
	return t.replacesRule() || t.FailedWhen != nil || len(t.Outputs) > 0
}

// Probe is a check that cannot be watched, and so is repeated until it is ready.
type Probe struct {
	Ref kube.Ref
	// Check returns an error if it could not look.
	Check func(context.Context) (status.Verdict, error)
}
