package manifest

import (
	"encoding/json"
	"reflect"
	"regexp"
	"strings"
	"testing"
)

func FuzzParse(f *testing.F) {
	for _, text := range savedForms {
		f.Add(text)
	}
	for _, bad := range badInputs {
		f.Add(bad.text)
	}
	placed := regexp.MustCompile(`^document [1-9]\d*(, line [1-9]\d*)?: `)
	f.Fuzz(func(t *testing.T, text string) {
		objects, err := Parse(text)
		if err != nil {
			if !placed.MatchString(err.Error()) || strings.ContainsFunc(err.Error(), isUnprintable) {
				t.Fatalf("the error has no place, or is not printable: %q", err)
			}
			return
		}
		for _, object := range objects {
			data, err := json.Marshal(object.DeepCopy().Object)
			if err != nil || object.GetName() == "" || object.GetKind() == "" {
				t.Fatalf("%v cannot be sent: %v", object, err)
			}
			// JSON replaces the bytes of a !!binary value that are not UTF-8.
			if again := mustParse(t, string(data)); !strings.Contains(string(data), `\ufffd`) && !reflect.DeepEqual(again[0].Object, object.Object) {
				t.Fatalf("%v became %v by way of JSON", object, again)
			}
		}
	})
}

func FuzzCompare(f *testing.F) {
	for _, c := range comparisons {
		f.Add(c.frame.with(c.desired), c.frame.with(c.live), app+".args[*]")
	}
	f.Fuzz(func(t *testing.T, desiredText, liveText, pathText string) {
		desired, err := ParseOne(desiredText)
		live, liveErr := ParseOne(liveText)
		if err != nil || liveErr != nil {
			return
		}
		if got := Compare(desired, desired, Options{Prior: desired}); got != nil {
			t.Fatalf("the object differs from itself: %+v", got)
		}
		options := Options{Prior: live}
		if path, err := ParsePath(pathText); err == nil {
			options.IgnoreFields = []Path{path}
		}
		got := Compare(desired, live, options)
		if again := Compare(desired, live, options); !reflect.DeepEqual(got, again) {
			t.Fatalf("got %+v, and then %+v", got, again)
		}
		for _, d := range got {
			if _, err := ParsePath(d.Path); err != nil || strings.ContainsFunc(d.Path+d.Desired+d.Live, isUnprintable) {
				t.Fatalf("%+v cannot be shown or ignored: %v", d, err)
			}
		}
		if !reflect.DeepEqual(desired, one(t, desiredText)) || !reflect.DeepEqual(live, one(t, liveText)) {
			t.Fatal("comparing changed an object")
		}
	})
}
