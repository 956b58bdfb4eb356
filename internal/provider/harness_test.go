package provider

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/util/version"

	"terraform-provider-k8s/internal/acctest"
)

// gateDir is a Terraform directory for one cluster. In its configuration, $NS and $GROUP stand for
// the test's namespace and API group.
type gateDir struct {
	*acctest.Terraform
	t       *testing.T
	cluster *acctest.Cluster
}

func newGateDir(t *testing.T, c *acctest.Cluster, config string) *gateDir {
	t.Helper()
	d := &gateDir{Terraform: acctest.NewTerraform(t, ""), t: t, cluster: c}
	d.configure(config)
	return d
}

// configure replaces the configuration, and adds a provider block if it has none.
func (d *gateDir) configure(config string) {
	d.t.Helper()
	if !strings.Contains(config, `provider "k8s"`) {
		config = d.cluster.Provider() + config
	}
	d.SetConfig(scopedTo(d.cluster, config))
}

func scopedTo(c *acctest.Cluster, text string) string {
	return strings.NewReplacer("$NS", c.Namespace, "$GROUP", c.Group()).Replace(text)
}

// readyGate and deletedGate return a resource in the test's namespace, with these lines in it.
// readyGate adds a recheck if they have none, since most tests mean to wait once.
func readyGate(name string, lines ...string) string {
	if !strings.Contains(strings.Join(lines, "\n"), "recheck") {
		lines = append(slices.Clip(lines), waitOnce)
	}
	return namespacedBlock(`resource "k8s_wait_ready"`, name, lines)
}

func deletedGate(name string, lines ...string) string {
	return namespacedBlock(`resource "k8s_wait_deleted"`, name, lines)
}

func namespacedBlock(header, name string, lines []string) string {
	return fmt.Sprintf("%s %q {\nnamespace = \"$NS\"\n%s\n}\n", header, name, strings.Join(lines, "\n"))
}

// objectsOf and objectNamed return an object block, with these lines in it.
func objectsOf(kind string, lines ...string) string {
	return fmt.Sprintf("object {\nkind = %q\n%s\n}\n", kind, strings.Join(lines, "\n"))
}

func objectNamed(kind, name string, lines ...string) string {
	return objectsOf(kind, append([]string{fmt.Sprintf("name = %q", name)}, lines...)...)
}

func manifestArgument(text string) string { return "manifest = " + acctest.Quote(text) + "\n" }

const (
	// soonTimeout is for gates that are meant to time out. It leaves a busy machine time to look.
	soonTimeout = "timeout = \"8s\"\n"
	shortWindow = "error_window = \"2s\"\n"
	noSettling  = "stable_for = \"0s\"\n"
	waitOnce    = "recheck = \"on_change\"\n"
)

// gateApply is an apply that is running.
type gateApply struct {
	*acctest.Process
	dir *gateDir
}

// start runs all gates at once, with machine-readable output, which ties each diagnostic to its gate.
func (d *gateDir) start(args ...string) *gateApply {
	d.t.Helper()
	return &gateApply{d.StartApply(append([]string{"-json", "-parallelism=64"}, args...)...), d}
}

func (d *gateDir) apply(args ...string) gateOutcome {
	d.t.Helper()
	return d.start(args...).finish()
}

func (d *gateDir) read(name string) string {
	d.t.Helper()
	return readFile(d.t, d.Dir, name)
}

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func (a *gateApply) awaitProgress(texts ...string) {
	a.dir.t.Helper()
	for _, text := range texts {
		a.AwaitProgress(scopedTo(a.dir.cluster, text))
	}
}

// staysHeld ends the test if the apply finishes within the next few seconds.
func (a *gateApply) staysHeld(d time.Duration) {
	a.dir.t.Helper()
	time.Sleep(d)
	if !a.Running() {
		a.dir.t.Fatalf("The apply was not held:\n%s\n%s", a.dir.Progress(), a.finish())
	}
}

type gateDiagnostic struct {
	Severity, Summary, Detail, Address string
}

// gateOutcome is how an apply ended.
type gateOutcome struct {
	acctest.Result
	dir         *gateDir
	diagnostics []gateDiagnostic
}

func (a *gateApply) finish() gateOutcome {
	o := gateOutcome{Result: a.Wait(), dir: a.dir}
	for line := range strings.Lines(o.Output) {
		var message struct{ Diagnostic *gateDiagnostic }
		switch {
		case json.Unmarshal([]byte(line), &message) != nil:
			if strings.TrimSpace(line) != "" {
				o.diagnostics = append(o.diagnostics, gateDiagnostic{Severity: "output", Summary: strings.TrimSpace(line)})
			}
		case message.Diagnostic != nil && !strings.Contains(message.Diagnostic.Summary, "development overrides"):
			o.diagnostics = append(o.diagnostics, *message.Diagnostic)
		}
	}
	a.dir.t.Log(o)
	return o
}

func (o gateOutcome) String() string {
	text := fmt.Sprintf("Terraform exited with %d.\n", o.ExitCode)
	for _, d := range o.diagnostics {
		text += fmt.Sprintf("%s %s: %s\n%s\n", d.Address, d.Severity, d.Summary, d.Detail)
	}
	return text
}

func (o gateOutcome) succeeded() gateOutcome {
	o.dir.t.Helper()
	if o.ExitCode != 0 {
		o.dir.t.Fatalf("The apply failed:\n%s", o.dir.Progress())
	}
	return o
}

// find returns the diagnostic of a resource, whose type may be left out if it is k8s_wait_ready.
func (o gateOutcome) find(severity, name string) *gateDiagnostic {
	for _, d := range o.diagnostics {
		if d.Severity == severity && d.Address == gateAddress(name) {
			return &d
		}
	}
	return nil
}

func gateAddress(name string) string {
	if strings.Contains(name, ".") {
		return name
	}
	return "k8s_wait_ready." + name
}

// wantVerdict is what a gate must end with. With no headline, it must pass.
type wantVerdict struct {
	// headline is in the error's first line, shows is anywhere in the error, and hides is nowhere.
	headline, shows, hides []string
	// warning is in its warning. If it is empty, a gate that passes must have none.
	warning []string
	// results are values in state, by paths such as "counts|ready".
	results map[string]any
}

func failsWith(headline ...string) wantVerdict { return wantVerdict{headline: headline} }

func passesWith(results map[string]any) wantVerdict { return wantVerdict{results: results} }

func (w wantVerdict) showing(texts ...string) wantVerdict { w.shows = texts; return w }
func (w wantVerdict) hiding(texts ...string) wantVerdict  { w.hides = texts; return w }
func (w wantVerdict) warns(texts ...string) wantVerdict   { w.warning = texts; return w }

func (o gateOutcome) check(name string, want wantVerdict) {
	o.dir.t.Helper()
	o.checkIn(o.dir.t, name, want)
}

func (o gateOutcome) checkIn(t *testing.T, name string, want wantVerdict) {
	t.Helper()
	has := func(text string, parts []string, wanted bool) {
		t.Helper()
		for _, part := range parts {
			if part = scopedTo(o.dir.cluster, part); strings.Contains(text, part) != wanted {
				t.Errorf("%s: has %q is %t, want %t, in:\n%s", name, part, !wanted, wanted, text)
			}
		}
	}
	failure, warning := o.find("error", name), o.find("warning", name)
	switch {
	case len(want.headline) == 0 && failure != nil:
		t.Errorf("%s must pass, but: %s\n%s", name, failure.Summary, failure.Detail)
		return
	case len(want.headline) > 0 && failure == nil:
		t.Errorf("%s must fail with %q, but did not", name, want.headline)
		return
	case failure != nil:
		has(failure.Summary, want.headline, true)
		has(failure.Summary+"\n"+failure.Detail, want.shows, true)
		has(failure.Summary+"\n"+failure.Detail, append([]string{"context deadline", "context canceled"}, want.hides...), false)
	case want.results["ready"] == nil && o.dir.result(name, "ready") != true:
		t.Errorf("%s is not ready in state", name)
	}
	switch {
	case warning != nil && len(want.warning) > 0:
		has(warning.Summary+"\n"+warning.Detail, want.warning, true)
	case warning != nil && failure == nil:
		t.Errorf("%s must not warn, but: %s\n%s", name, warning.Summary, warning.Detail)
	case len(want.warning) > 0:
		t.Errorf("%s must warn of %q, but did not", name, want.warning)
	}
	for path, value := range want.results {
		if got, want := fmt.Sprint(o.dir.result(name, path)), scopedTo(o.dir.cluster, fmt.Sprint(value)); got != want {
			t.Errorf("%s: %s is %q, want %q", name, path, got, want)
		}
	}
}

// result returns a value from state, or nil. The steps of the path are joined by "|", and "#" is a length.
func (d *gateDir) result(name, path string) any {
	d.t.Helper()
	instance := d.State(gateAddress(name))
	if instance == nil {
		return nil
	}
	var value any = instance.Attributes
	for step := range strings.SplitSeq(scopedTo(d.cluster, path), "|") {
		members := map[string]any{}
		switch v := value.(type) {
		case map[string]any:
			members = v
		case []any:
			for i, element := range v {
				members[fmt.Sprint(i)] = element
			}
		}
		if value = members[step]; step == "#" {
			value = len(members)
		}
	}
	return value
}

// requireTerraform skips the test on a release older than the feature. An empty openTofu means
// that OpenTofu does not have it.
func requireTerraform(t *testing.T, feature, terraform, openTofu string) {
	t.Helper()
	fields := strings.Fields(acctest.NewTerraform(t, "").Run("version").Expect(0).Output)
	least := terraform
	if fields[0] == "OpenTofu" {
		least = openTofu
	}
	if least == "" || version.MustParseGeneric(fields[1]).LessThan(version.MustParseGeneric(least)) {
		t.Skipf("%s %s has no %s.", fields[0], fields[1], feature)
	}
}

func mustNotHold(t *testing.T, what, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if i := strings.Index(text, part); i >= 0 {
			t.Errorf("%s holds %q: %s", what, part, text[max(0, i-200):min(len(text), i+200)])
		}
	}
}
