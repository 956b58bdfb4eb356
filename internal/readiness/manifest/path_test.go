package manifest

import (
	"fmt"
	"testing"
)

func ignoring(t testing.TB, texts ...string) Options {
	t.Helper()
	var options Options
	for _, text := range texts {
		path, err := ParsePath(text)
		if err != nil {
			t.Fatal(err)
		}
		options.IgnoreFields = append(options.IgnoreFields, path)
	}
	return options
}

func TestPathsCoverWhatTheyName(t *testing.T) {
	for _, c := range []struct {
		frame          frame
		gap            string
		covers, misses []string
	}{
		{container, "image: %s",
			[]string{"spec", ".spec.containers", "$.spec.*", "spec.containers[*].image", "spec.containers[0].image", app, `spec.containers[name="app"].image`},
			[]string{"spe", "containers", "spec.containers.image", "spec.containers[1]", "spec.containers[name=ap]", app + ".image.tag"}},
		{configMap, "metadata: {annotations: {example.com/a: %s}}",
			[]string{`metadata.annotations["example.com/a"]`, `metadata.annotations['example.com/a']`, `metadata.annotations."example.com/a"`,
				`metadata.annotations[example.com/a]`, `metadata.annotations.example\.com/a`, `metadata.annotations.example.com/a`, "metadata.annotations[*]"},
			[]string{"metadata.annotations.example", "metadata.annotations.example.com", `metadata.annotations["*"]`}},
		{service, "ports: [{name: web, port: 80, targetPort: %s}]",
			[]string{"spec.ports[port=80]", "spec.ports[name=web].targetPort", "spec.ports[port=80, name=web]"},
			[]string{"spec.ports[port=80,name=api]"}},
		{secret, "stringData: {a: %s}", []string{"stringData.a", "data.a"}, []string{"stringData.b"}},
	} {
		for want, texts := range [][]string{c.covers, c.misses} {
			for _, text := range texts {
				if got := c.frame.compare(t, fmt.Sprintf(c.gap, "a"), fmt.Sprintf(c.gap, "b"), ignoring(t, text)); len(got) != want {
					t.Errorf("ignoring %s left %v", text, got)
				}
			}
		}
	}
}

func TestPrintedPathsCoverThemselves(t *testing.T) {
	for _, odd := range []string{"", "*", "0", "a.b", "a]b", "a,b=c", `a"b\`, " a ", "'a'", "$", "a\n\x1b", "ключ"} {
		for _, gap := range []string{"%q: %d", "list: [{name: %q, value: %d}]"} {
			desired, live := fmt.Sprintf(gap, odd, 1), fmt.Sprintf(gap, odd, 2)
			found := custom.compare(t, desired, live, Options{})
			if len(found) != 1 || len(custom.compare(t, desired, live, ignoring(t, found[0].Path))) != 0 {
				t.Errorf("%s gave %v, which does not cover itself", desired, found)
			}
		}
	}
}

func TestMalformedPathsAreRefused(t *testing.T) {
	for _, text := range []string{"", ".", "a.", "a..b", "a[", "a[]", "a]", "a[-1]", "a[0]b", "a[=b]", "a[b=c", `a["b]`, "/spec/replicas", "a b", `a[?(@.name=="b")]`} {
		if _, err := ParsePath(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}
