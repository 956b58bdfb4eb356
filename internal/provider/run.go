package provider

import (
	"context"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"terraform-provider-k8s/internal/readiness"
	"terraform-provider-k8s/internal/readiness/display"
	"terraform-provider-k8s/internal/readiness/status"
)

// refreshTimeout is how long a refresh may look before it gives up and keeps the state.
const refreshTimeout = 5 * time.Second

// wayOutOfDestroy ends the error of a destroy that could not look at the cluster.
const wayOutOfDestroy = "\n\nIf the cluster itself is gone, take this resource out of the state with terraform state rm."

// wait runs the engine with its progress going to the log, the progress file and, if it is not nil,
// stream. It returns the cluster's fingerprint too, and a report even if it could not connect.
func (c *connection) wait(ctx context.Context, spec readiness.Spec, stream func(string), diags *diag.Diagnostics) (*readiness.Report, string) {
	progress := c.openProgress(ctx, stream)
	defer progress.close(diags)
	spec.Progress = progress.line
	report, fingerprint := c.run(ctx, spec)
	progress.finish(report)
	return report, fingerprint
}

// look runs the engine once, and quietly.
func (c *connection) look(ctx context.Context, spec readiness.Spec) *readiness.Report {
	spec.Once, spec.Accepts = true, nil
	report, _ := c.run(ctx, spec)
	return report
}

func (c *connection) run(ctx context.Context, spec readiness.Spec) (*readiness.Report, string) {
	client, fingerprint, err := c.client()
	if err != nil {
		return notConnected(err), ""
	}
	spec.Compare.IgnoreAnnotations, spec.Compare.IgnoreLabels = c.ignoreAnnotations, c.ignoreLabels
	return readiness.Wait(ctx, client, spec), fingerprint
}

func notConnected(err error) *readiness.Report {
	detail := sentence(display.Clean(err.Error()))
	return &readiness.Report{
		Ending: readiness.Failed, Status: status.Unknown, Blind: true,
		Summary: detail, Headline: "The provider cannot connect to a cluster", Detail: detail,
	}
}

// tell turns the report of a wait into diagnostics. With lenient set a failure is only a warning,
// unless the user interrupted it.
func tell(report *readiness.Report, lenient bool, diags *diag.Diagnostics) {
	switch {
	case report.Ready:
	case lenient && report.Ending != readiness.Cancelled:
		diags.AddWarning(report.Headline, report.Detail)
		return
	default:
		diags.AddError(report.Headline, report.Detail)
		return
	}
	if report.Diff != "" {
		diags.AddWarning("Live objects differ from the manifest", display.Indent(report.Diff)+
			"\n\nThey are ready, so the gate passed. To leave a path out, add it to ignore_fields.")
	}
	if len(report.Warnings) > 0 {
		diags.AddWarning("Ready, with a caveat", display.Indent(strings.Join(report.Warnings, "\n")))
	}
}
