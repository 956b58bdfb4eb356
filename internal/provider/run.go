package provider

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"terraform-provider-k8s/internal/readiness"
	"terraform-provider-k8s/internal/readiness/checks"
	"terraform-provider-k8s/internal/readiness/cluster"
	"terraform-provider-k8s/internal/readiness/display"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/report"
	"terraform-provider-k8s/internal/readiness/status"
)

// refreshTimeout is how long a refresh may look before it gives up and keeps the state.
const refreshTimeout = 5 * time.Second

// wayOutOfDestroy ends the error of a destroy that could not look at the cluster.
const wayOutOfDestroy = "\n\nIf the cluster itself is gone, take this resource out of the state with terraform state rm."

// wait runs the engine with its progress going to the log, the provider's files and, if it is not nil,
// stream. It returns the cluster's identity too, and a report even if it could not connect. review,
// if it is not nil, may overrule the report before it is outcome.
func (c *connection) wait(ctx context.Context, spec checks.Spec, stream func(string), review func(*report.Report), diags *diag.Diagnostics) (*report.Report, cluster.Identity) {
	progress := c.newProgressWriter(ctx, cmp.Or(spec.Title, spec.Subject()), stream)
	spec.Progress = progress.line
	outcome, identity := c.run(ctx, readiness.Wait, spec)
	if review != nil {
		review(outcome)
	}
	progress.finish(outcome, diags)
	return outcome, identity
}

// look runs the engine once, and quietly.
func (c *connection) look(ctx context.Context, spec checks.Spec) *report.Report {
	outcome, _ := c.run(ctx, readiness.Look, spec)
	return outcome
}

func (c *connection) run(ctx context.Context, engine func(context.Context, *cluster.Client, checks.Spec) *report.Result, spec checks.Spec) (*report.Report, cluster.Identity) {
	if !spec.NeedsCluster() {
		return report.Of(engine(ctx, cluster.None(), spec)), cluster.Identity{}
	}
	client, identity, err := c.client()
	if err != nil {
		return notConnected(err), cluster.Identity{}
	}
	spec.Compare.IgnoreAnnotations, spec.Compare.IgnoreLabels, spec.Rules = c.ignoreAnnotations, c.ignoreLabels, c.rules
	return report.Of(engine(ctx, client, spec)), identity
}

func notConnected(err error) *report.Report {
	detail := sentence(display.Clean(err.Error()))
	return &report.Report{
		Result: &report.Result{Ending: report.Failed, Refusals: []report.Refusal{{Err: kube.AsError(err)}}}, Status: status.Unknown,
		Summary: detail, Headline: "The provider cannot connect to a cluster", Detail: detail,
	}
}

// addDiagnostics turns the report of a wait into diagnostics. With lenient set a failure is only a warning,
// unless the user interrupted it.
func addDiagnostics(outcome *report.Report, lenient bool, diags *diag.Diagnostics) {
	switch {
	case outcome.Ready:
	case lenient && outcome.Ending != report.Cancelled:
		diags.AddWarning(outcome.Headline, outcome.Detail)
		return
	default:
		diags.AddError(outcome.Headline, outcome.Detail)
		return
	}
	if outcome.Diff != "" {
		diags.AddWarning("Live objects differ from the manifest", display.Indent(outcome.Diff)+
			"\n\nThey are ready, so the gate passed. To leave a path out, add it to ignore_fields.")
	}
	if len(outcome.Warnings) > 0 {
		diags.AddWarning("Ready, with a caveat", display.Indent(strings.Join(outcome.Warnings, "\n")))
	}
}
