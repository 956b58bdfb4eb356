package provider

import (
	"context"
	"fmt"
	"os"
	"syscall"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-log/tflog"

	"terraform-provider-k8s/internal/readiness/cluster"
	"terraform-provider-k8s/internal/readiness/display"
	"terraform-provider-k8s/internal/readiness/report"
)

// progress sends the lines of one wait to everywhere that they go.
type progress struct {
	ctx    context.Context
	stream func(string)
	file   *os.File
	// err is the first failure of the file, after which it is left alone.
	err error
}

func (c *connection) openProgress(ctx context.Context, stream func(string)) *progress {
	p := &progress{ctx: ctx, stream: stream}
	if c != nil && c.progressFile != "" {
		// Non-blocking, so that a pipe with no reader cannot hold the wait.
		p.file, p.err = os.OpenFile(cluster.ExpandHome(c.progressFile), os.O_WRONLY|os.O_APPEND|os.O_CREATE|syscall.O_NONBLOCK, 0o666)
	}
	return p
}

func (p *progress) line(text string) {
	tflog.Info(p.ctx, text)
	if p.stream != nil {
		p.stream(text)
	}
	if p.file != nil && p.err == nil {
		_ = p.file.SetWriteDeadline(time.Now().Add(time.Second)) // a plain file has no deadlines, and needs none
		_, p.err = p.file.WriteString(text + "\n")
	}
}

// finish writes the final table.
func (p *progress) finish(told *report.Report) {
	outcome := "Passed"
	if !told.Ready {
		outcome = "Did not pass"
	}
	p.line(fmt.Sprintf("%s after %s:\n%s", outcome, told.Duration.Round(100*time.Millisecond), display.Indent(told.Summary)))
}

func (p *progress) close(diags *diag.Diagnostics) {
	if p.file != nil {
		if err := p.file.Close(); p.err == nil {
			p.err = err
		}
	}
	if p.err != nil {
		diags.AddWarning("progress_file cannot be written", p.err.Error()+". The wait went on without it.")
	}
}
