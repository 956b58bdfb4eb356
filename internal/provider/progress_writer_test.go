package provider

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"regexp"
	"strings"
	"testing"

	"terraform-provider-k8s/internal/acctest"
)

func TestAccTheProgressFileGetsOneLineForEachChange(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	c.Apply(configMapYAML("first", ""))
	gate := readyGate("app", `recheck = "always"`, objectNamed("ConfigMap", "first"), objectNamed("ConfigMap", "second"))
	d := newGateDir(t, c, gate)
	apply := d.start()
	apply.awaitProgress("$NS/first is ready", "$NS/second is missing")
	c.Kubectl("annotate", "configmap/first", "no=news")
	c.Apply(configMapYAML("second", ""))
	apply.finish().check("app", wantVerdict{})

	progress := d.Progress()
	for _, line := range []string{
		`\[[\d.ms]+\] ConfigMap $NS/first is ready.*`,
		`\[[\d.ms]+\] ConfigMap $NS/second is missing.*`,
		`\[[\d.ms]+\] ConfigMap $NS/second is ready.*2 of 2 ready.*`,
		` *OBJECT +STATE.*`,
	} {
		if n := len(regexp.MustCompile("(?m)^"+scopedTo(c, line)+"$").FindAllString(progress, -1)); n != 1 {
			t.Errorf("%d lines match %q, want 1:\n%s", n, line, progress)
		}
	}

	d.WriteFile("chosen", "earlier\n")
	d.configure(c.Provider(`progress_file = "chosen"`) + gate)
	d.apply().succeeded()
	if chosen := d.read("chosen"); !strings.HasPrefix(chosen, "earlier\n") || !strings.Contains(chosen, "second is ready") || d.Progress() != "" {
		t.Errorf("The argument must beat the variable, and its file be appended to:\n%s", chosen)
	}

	d.configure(c.Provider(`progress_file = "no/such/directory"`) + gate)
	d.apply().succeeded().check("app", wantVerdict{}.warns("progress_file", "no/such/directory"))
}

func TestAccEveryWaitIsReported(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	c.Apply(configMapYAML("settings", "") + acctest.Crashes().Job("migrate", "Never", 0))
	widget := newCRD(c, "Widget")
	config := crdGate("", widget) + deletedGate("old", objectNamed("Pod", "old")) + readyGate("migrated", `title = "the migration"`, objectNamed("Job", "migrate"))
	const parallel = 20
	for i := range parallel {
		config += readyGate(fmt.Sprint("settings", i), objectNamed("ConfigMap", "settings"))
	}
	d := newGateDir(t, c, c.Provider(`report_file = "report.jsonl"`)+config)
	d.Env = append(d.Env, "KUBE_SUMMARY_FILE=summary.md")
	d.apply().check("migrated", failsWith("has failed"))

	got := map[string]int{}
	for line := range strings.Lines(d.read("report.jsonl")) {
		var record struct {
			Title string
			Ready bool
			Logs  []struct{ Lines []string }
		}
		if err := json.Unmarshal([]byte(line), &record); err != nil {
			t.Fatalf("%v in %s", err, line)
		}
		got[fmt.Sprintf("%s %t %v", record.Title, record.Ready, record.Logs)]++
	}
	want := map[string]int{
		"ConfigMap settings in " + c.Namespace + " true []": parallel, "Pod old in " + c.Namespace + " true []": 1,
		"CustomResourceDefinition " + widget.name() + " true []": 1,
		"the migration false [{[" + acctest.CrashLog + "]}]":     1,
	}
	if !maps.Equal(got, want) {
		t.Errorf("The reports are %v, want %v.", got, want)
	}
	summary := d.read("summary.md")
	if strings.Count(summary, "### Passed: ") != parallel+2 || !strings.Contains(summary, "### Did not pass: `the migration`") || !strings.Contains(summary, acctest.CrashLog) {
		t.Errorf("The summary is:\n%s", summary)
	}
	if !regexp.MustCompile(`(?m)/migrate .* \[the migration\]$`).MatchString(d.Progress()) {
		t.Errorf("No line has the title:\n%s", d.Progress())
	}

	d.configure(c.Provider(`report_file = "no/such/directory"`) + readyGate("app", objectNamed("ConfigMap", "settings")))
	d.apply().succeeded().check("app", wantVerdict{}.warns("report_file", "no/such/directory"))
}

func TestAFullPipeIsGivenUpAndHoldsNoGate(t *testing.T) {
	unread, pipe, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer unread.Close()
	defer pipe.Close()
	progress := appender{path: "a pipe", file: pipe, patience: progressPatience}
	// Were each write to wait for room, this would outlast the test's timeout.
	for range 200_000 {
		progress.append("a line that nobody reads\n")
	}
	if !errors.Is(progress.err, os.ErrDeadlineExceeded) {
		t.Errorf("got %v, want the deadline's error, for the warning", progress.err)
	}
}
