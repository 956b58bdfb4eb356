package manifest

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
)

func TestFormatGroupsByObject(t *testing.T) {
	got := Format([]Difference{
		{Object: "Service shop/web", Path: "metadata.labels.a", Desired: absent, Live: "b", Removed: true},
		{Object: "Deployment shop/web", Path: "spec.template.spec.containers[name=app].image", Desired: "registry.example.com/web:2", Live: "registry.example.com/web:1"},
		{Object: "Deployment shop/web", Path: "spec.selector.matchLabels.app", Desired: "web", Live: "www", Immutable: true},
	})
	want := `Deployment shop/web
  spec.selector.matchLabels.app: manifest web, live www
    This field is immutable: the object must be replaced.
  spec.template.spec.containers[name=app].image:
    manifest registry.example.com/web:2
    live     registry.example.com/web:1
Service shop/web
  metadata.labels.a: removed from the manifest, still live as b`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if got := Format(nil); got != "" {
		t.Errorf("no differences gave %q", got)
	}
}

func TestFormatCountsWhatItLeavesOut(t *testing.T) {
	var differences []Difference
	for i := range 500 {
		differences = append(differences, Difference{Object: fmt.Sprint("Pod ", i/100), Path: fmt.Sprint(i), Desired: "a", Live: "b"})
	}
	got := Format(differences)
	if strings.Count(got, "manifest a") != 30 || !strings.Contains(got, "Pod 2") || !strings.HasSuffix(got, "and 470 more differences") {
		t.Error(got)
	}
}

func TestValuesAreSafeToShow(t *testing.T) {
	for _, c := range []struct {
		desired, live any
		want          string
	}{
		{"a b", int64(1), "a b|1"},
		{"", nil, `""|(absent)`},
		{"a", "a\n", `"a"|"a\n"`},
		{true, "true", `true|"true"`},
		{[]any{"<a>"}, "\x1b[2J\u009b\u202e", `["<a>"]|"\u001b[2J\u009b\u202e"`},
	} {
		if a, b := show(c.desired, c.live); a+"|"+b != c.want {
			t.Errorf("got %s|%s, want %s", a, b, c.want)
		}
	}
}

func TestLongValuesShowWhereTheyDiffer(t *testing.T) {
	filler := strings.Repeat("語", 1000)
	a, b := show(filler+"new"+filler, filler+"old"+filler)
	if !strings.Contains(a, "語new語") || !strings.Contains(b, "語old語") || len(a) > 200 || !utf8.ValidString(a) {
		t.Errorf("got %s and %s", a, b)
	}
}
