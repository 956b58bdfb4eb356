// Package diagnose owns the evidence in an error: the objects below an unready one, log tails, events
// and near names. All of it is bounded and best effort, and none of it decides a verdict.
package diagnose

import (
	"context"
	"sync"
	"time"

	"terraform-provider-k8s/internal/readiness/checks"
	"terraform-provider-k8s/internal/readiness/cluster"
	"terraform-provider-k8s/internal/readiness/display"
	"terraform-provider-k8s/internal/readiness/report"
	"terraform-provider-k8s/internal/readiness/status"
)

// stepTimeout bounds the explanation, and then the logs and events.
const stepTimeout = 3 * time.Second

// Gather fills in the evidence on each culprit of a result. keptLogs has, for each culprit, the log
// that was read earlier, or nil.
func Gather(ctx context.Context, client *cluster.Client, spec *checks.Spec, result *report.Result, keptLogs []*KeptLog) {
	var running sync.WaitGroup
	for i := range result.Culprits {
		culprit := &result.Culprits[i]
		if culprit.Read != status.Answered {
			continue
		}
		running.Go(func() {
			explainCulprit(ctx, client, spec, result, culprit)
			gatherEvidence(ctx, client, culprit, keptLogs[i], spec.LogLines)
		})
	}
	running.Wait()
}

func explainCulprit(ctx context.Context, client *cluster.Client, spec *checks.Spec, result *report.Result, culprit *report.Culprit) {
	ctx, cancel := context.WithTimeout(ctx, stepTimeout)
	defer cancel()
	e := newExplainer(newDirectView(ctx, client), spec.RuleFiles, result.Masker)
	if culprit.Class == status.NoSuchObject && culprit.Definition != nil {
		e.explainMissing(culprit)
		return
	}
	culprit.ResourceStatus = e.explain(culprit.ResourceStatus)
}

// gatherEvidence reads the log and the events side by side.
func gatherEvidence(ctx context.Context, client *cluster.Client, culprit *report.Culprit, kept *KeptLog, lines int) {
	ctx, cancel := context.WithTimeout(ctx, stepTimeout)
	defer cancel()
	var logGap, eventsGap string
	var running sync.WaitGroup
	running.Go(func() { culprit.Log, logGap = gatherLog(ctx, client, culprit.Check, kept, lines) })
	running.Go(func() { culprit.Events, eventsGap = gatherEvents(ctx, client, culprit.ResourceStatus) })
	running.Wait()
	culprit.Gaps = display.With(culprit.Gaps, logGap)
	culprit.Gaps = display.With(culprit.Gaps, eventsGap)
}

func describeGap(ctx context.Context, err error) string {
	if ctx.Err() != nil {
		return "there was no answer within " + stepTimeout.String()
	}
	return err.Error()
}
