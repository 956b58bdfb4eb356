package readiness

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"terraform-provider-k8s/internal/readiness/display"
	"terraform-provider-k8s/internal/readiness/status"
)

const (
	maxRows = 30
	// maxPodRows is for each workload, after pods that fail alike have been folded.
	maxPodRows = 3
)

type row struct {
	object  string
	state   status.State
	message string
}

// table draws the subjects, with the tree under each that is not ready.
func table(subjects []*subject) string {
	if len(subjects) == 0 {
		return "Nothing matches, as was asked."
	}
	var b strings.Builder
	w := tabwriter.NewWriter(&b, 0, 0, 2, ' ', tabwriter.StripEscape)
	line := func(format string, args ...any) { _, _ = fmt.Fprintf(w, format, args...) } // a Builder cannot fail
	line("OBJECT\tSTATE\tMESSAGE\n")
	rows, left := 0, subjects
	for ; len(left) > 0 && rows < maxRows; left = left[1:] {
		for _, r := range rowsOf(left[0]) {
			line("%s\t%s\t%s\n", r.object, r.state, display.Line(r.message))
			rows++
		}
	}
	_ = w.Flush()

	lines := strings.Split(strings.TrimSuffix(b.String(), "\n"), "\n")
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	if len(left) > 0 {
		lines = append(lines, "and "+countByState(left))
	}
	return strings.Join(lines, "\n")
}

// countByState words the states of subjects that are in order of state.
func countByState(subjects []*subject) string {
	var parts []string
	for len(subjects) > 0 {
		state := subjects[0].seen.State
		n := slices.IndexFunc(subjects, func(s *subject) bool { return s.seen.State != state })
		if n < 0 {
			n = len(subjects)
		}
		parts, subjects = append(parts, fmt.Sprintf("%d more %s", n, state)), subjects[n:]
	}
	return strings.Join(parts, ", ")
}

func rowsOf(s *subject) []row {
	o := s.seen
	rows := []row{{display.Line(s.String()), o.State, o.text()}}
	if o.State == status.Ready || o.tree.culprit == nil || s.kind.GroupKind() == status.KindPod {
		return rows
	}
	rows[0].message = o.Message
	indent := ""
	if set := o.tree.replicaSet; set != nil {
		v := status.Of(set.Unstructured)
		rows = append(rows, row{"└─ ReplicaSet " + display.Line(set.GetName()), min(v.State, max(o.State, o.tree.culprit.Verdict.State)), v.Message})
		indent = "   "
	}
	pods := podRows(o)
	for i, r := range pods {
		branch := "├─ "
		if i == len(pods)-1 {
			branch = "└─ "
		}
		r.object = indent + branch + r.object
		rows = append(rows, r)
	}
	return rows
}

// podRows folds the unready pods by fault, with the culprit first.
func podRows(o observation) []row {
	culprit := o.tree.culprit
	firsts, more := []*status.Pod{culprit}, map[status.Fault]int{culprit.Fault(): 0}
	for _, pod := range o.tree.pods {
		if pod.UID == culprit.UID || pod.Replaceable || pod.Verdict.State == status.Ready {
			continue
		}
		if _, known := more[pod.Fault()]; known {
			more[pod.Fault()]++
		} else {
			more[pod.Fault()], firsts = 0, append(firsts, pod)
		}
	}
	var rows []row
	for _, pod := range firsts[:min(len(firsts), maxPodRows)] {
		r := row{"Pod " + display.Line(pod.Name), pod.Verdict.State, pod.Verdict.Message}
		if pod == culprit && o.cause != "" && o.cause != r.message { // a Job's pod, as it last crashed
			r.state, r.message = o.State, o.cause
		}
		if pod.Blamed.Restarts == 1 {
			r.message += ", 1 restart"
		} else if pod.Blamed.Restarts > 1 {
			r.message += fmt.Sprintf(", %d restarts", pod.Blamed.Restarts)
		}
		if n := more[pod.Fault()]; n > 0 {
			r.message += fmt.Sprintf(" (and %d more like it)", n)
		}
		rows = append(rows, r)
	}
	return rows
}
