package provider

import (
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
