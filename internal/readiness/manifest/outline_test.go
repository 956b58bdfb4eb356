package manifest

import (
	"encoding/json"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// storedOutline returns an object's outline as it comes back from state, and the stored text.
func storedOutline(t *testing.T, object *unstructured.Unstructured) (*unstructured.Unstructured, string) {
	t.Helper()
	data, err := json.Marshal(OutlineOf([]Object{{Unstructured: object}}))
	if err != nil {
		t.Fatal(err)
	}
	var outline Outline
	if err := json.Unmarshal(data, &outline); err != nil {
		t.Fatal(err)
	}
	if again, _ := json.Marshal(OutlineOf(outline)); string(again) != string(data) {
		t.Errorf("the outline of %s is %s", data, again)
	}
	return outline[0].Unstructured, string(data)
}

func TestAnOutlineFindsTheRemovalsThatItsManifestDoes(t *testing.T) {
	for _, c := range removals {
		want := c.want
		if c.frame == custom && strings.Contains(c.live, "c: 2") {
			// Without the prior value, a default cannot be told from a field that has not been removed yet.
			want += " spec.c"
		}
		prior, _ := storedOutline(t, one(t, c.frame.with(c.prior)))
		if got := c.frame.compare(t, c.desired, c.live, Options{Prior: prior}); paths(got) != want {
			t.Errorf("from %s to %s: got %+v, want the removal of %q", c.prior, c.desired, got, want)
		}
	}
}

func TestAnOutlineOfAListWithNoKeys(t *testing.T) {
	for _, c := range []struct{ name, prior, desired, live, want string }{
		{"one removed", "{key: a}, {key: b}", "{key: a}", "{key: a}, {key: b}", "spec.tolerations[1]"},
		{"removal applied", "{key: a}, {key: b}", "{key: a}", "{key: a}", ""},
		{"injected entry", "{key: a}", "{key: a}", "{key: z}, {key: a}", ""},
		{"value changed beside an injected entry", "{key: a}", "{key: b}", "{key: z}, {key: b}", ""},
		{"field removed", "{key: a, effect: E}, {key: b}", "{key: a}, {key: b}", "{key: a, effect: E}, {key: b}", "spec.tolerations[0].effect"},
		{"field removal applied", "{key: a, effect: E}, {key: b, effect: E}", "{key: a}, {key: b, effect: E}", "{key: a}, {key: b, effect: E}", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			list := func(entries string) string { return "tolerations: [" + entries + "]" }
			prior, _ := storedOutline(t, one(t, pod.with(list(c.prior))))
			if got := paths(pod.compare(t, list(c.desired), list(c.live), Options{Prior: prior})); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestAnOutlineHoldsNoValue(t *testing.T) {
	for _, text := range []string{
		container.with("image: hush, args: [hush], env: [{name: A, value: hush}], resources: {limits: {cpu: 4242}}"),
		secret.with("stringData: {a: hush}, data: {b: aHVzaA==}, metadata: {annotations: {c: hush}}"),
		role.with("rules: [{verbs: [hush]}]"),
		crdSchema.with("default: {hush: hush}"),
		custom.with("a: [{name: a, v: hush}], b: [[hush], {v: 4242}], c: {name: hush}"),
	} {
		_, stored := storedOutline(t, one(t, text))
		for _, value := range []string{"hush", "aHVzaA", "4242"} {
			if strings.Contains(stored, value) {
				t.Errorf("%s holds %s", stored, value)
			}
		}
	}
}

func TestStoredObjectsDoNotDifferFromTheirOwnOutline(t *testing.T) {
	desired, live := wide(t)
	for i, object := range desired {
		prior, _ := storedOutline(t, object.Unstructured)
		if got := Compare(object.Unstructured, live[i], Options{Prior: prior}); got != nil {
			t.Errorf("%s:\n%s", describe(object.Object), Format(got))
		}
	}
}

func TestTheHashDependsOnItsSalt(t *testing.T) {
	objects := mustParse(t, "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}")
	if Hash(objects, "a") == Hash(objects, "b") {
		t.Error("two salts give one hash")
	}
}
