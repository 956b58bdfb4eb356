package report

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"terraform-provider-k8s/internal/readiness/display"
	"terraform-provider-k8s/internal/readiness/status"
)

const maxRows = 30

// table draws the checks, with the tree under each that is not ready.
func table(checks []*Check) string {
	if len(checks) == 0 {
		return "Nothing matches, as was asked."
	}
	rows := []string{"OBJECT\tSTATE\tMESSAGE"}
	for ; len(checks) > 0 && len(rows) <= maxRows; checks = checks[1:] {
		rows = appendRows(rows, display.Line(checks[0].ID.String()), "", checks[0].ResourceStatus)
	}
	var b strings.Builder
	w := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	_, _ = io.WriteString(w, strings.Join(rows, "\n")) // a Builder cannot fail
	_ = w.Flush()

	rows = strings.Split(b.String(), "\n")
	for i := range rows {
		rows[i] = strings.TrimRight(rows[i], " ")
	}
	var more []string
	for len(checks) > 0 {
		state, before := checks[0].State, len(checks)
		checks = slices.DeleteFunc(slices.Clone(checks), func(c *Check) bool { return c.State == state })
		more = append(more, fmt.Sprintf("%d more %s", before-len(checks), state))
	}
	if len(more) > 0 {
		rows = append(rows, "and "+strings.Join(more, ", "))
	}
	return strings.Join(rows, "\n")
}

func appendRows(rows []string, name, indent string, n status.ResourceStatus) []string {
	if n.State == status.Ready || len(n.Children) == 0 {
		return append(rows, fmt.Sprintf("%s\t%s\t%s", name, n.State, display.Line(n.Text())))
	}
	rows = append(rows, fmt.Sprintf("%s\t%s\t%s", name, n.State, display.Line(n.Message)))
	for i, child := range n.Children {
		branch, below := "├─ ", "│  "
		if i == len(n.Children)-1 {
			branch, below = "└─ ", "   "
		}
		rows = appendRows(rows, indent+branch+display.Line(child.Ref.Kind+" "+child.Ref.Name), indent+below, child)
	}
	return rows
}
