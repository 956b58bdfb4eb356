package crd

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"terraform-provider-k8s/internal/readiness/display"
)

const (
	maxChangesPerCRD = 20
	maxChangeLines   = 300
	maxValueLength   = 60
)

// changes words how one stored CRD became another. Schemas are told by the paths of their objects'
// fields, and descriptions are only counted.
func changes(before, after Definition) []string {
	var c changeList
	strip := func(d Definition) any { return with(content(d), []string{"spec", "versions"}, nil) }
	c.values("", strip(before), strip(after))

	old, now := versionsOf(before), versionsOf(after)
	for _, name := range keysOf(old, now) {
		if c.cameOrWent("version "+name, old[name], now[name]) {
			continue
		}
		c.values(name+" ", with(asMap(old[name]), []string{"schema"}, nil), with(asMap(now[name]), []string{"schema"}, nil))
		c.schemas(name, "", before.version(name).Schema.Root, after.version(name).Schema.Root)
	}
	lines := display.Capped(c.lines, maxChangesPerCRD)
	if c.descriptions > 0 {
		lines = append(lines, "~ "+display.Count(c.descriptions, "description"))
	}
	if len(lines) == 0 && !sameContent(before, after) {
		return []string{"~ the order of the versions"}
	}
	return lines
}

func versionsOf(d Definition) map[string]any {
	versions := map[string]any{}
	for i, v := range asList(dig(d.object, "spec", "versions")) {
		versions[d.Spec.Versions[i].Name] = v
	}
	return versions
}

type changeList struct {
	lines        []string
	descriptions int
}

func (c *changeList) add(format string, args ...any) {
	c.lines = append(c.lines, display.Line(fmt.Sprintf(format, args...)))
}

func (c *changeList) cameOrWent(what string, before, after any) bool {
	switch {
	case before == nil && after != nil:
		c.add("+ %s", what)
	case before != nil && after == nil:
		c.add("- %s", what)
	}
	return before == nil || after == nil
}

// values compares two values key by key. prefix ends with its separator.
func (c *changeList) values(prefix string, before, after any) {
	a, b := asMap(before), asMap(after)
	at := strings.TrimRight(prefix, ". ")
	switch {
	case reflect.DeepEqual(before, after):
	case len(a)+len(b) > 0 && (a != nil || before == nil) && (b != nil || after == nil):
		for _, key := range keysOf(a, b) {
			c.values(prefix+key+".", a[key], b[key])
		}
	case before == nil:
		c.add("+ %s: %s", at, brief(after))
	case after == nil:
		c.add("- %s: %s", at, brief(before))
	case brief(before) == brief(after):
		c.add("~ %s", at)
	default:
		c.add("~ %s: %s -> %s", at, brief(before), brief(after))
	}
}

func (c *changeList) schemas(version, field string, before, after any) {
	at := version + " field " + field
	if field == "" {
		at = version + " schema"
	}
	if c.cameOrWent(at, before, after) {
		return
	}
	a, b := asMap(before), asMap(after)
	for _, keyword := range keysOf(a, b) {
		x, y := a[keyword], b[keyword]
		switch {
		case keyword == "description":
			if !reflect.DeepEqual(x, y) {
				c.descriptions++
			}
		case keyword == "properties":
			for _, name := range keysOf(asMap(x), asMap(y)) {
				c.schemas(version, child(field, name), dig(x, name), dig(y, name))
			}
		case (keyword == "items" || keyword == "additionalProperties") && asMap(x) != nil && asMap(y) != nil:
			c.schemas(version, field+"[*]", x, y)
		default:
			c.values(at+", "+keyword+".", x, y)
		}
	}
}

func child(field, name string) string {
	if field == "" {
		return name
	}
	return field + "." + name
}

func keysOf(a, b map[string]any) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.Compact(keys)
}

func brief(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // it came from JSON
	return display.Shorten(strings.TrimSpace(text.String()), maxValueLength)
}

// joinChanges lists what happened to each CRD. Past a few pages it gives first lines alone.
func joinChanges(byName map[string]string) string {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		own := strings.Split(strings.TrimRight(name+": "+byName[name], "\n"), "\n")
		if len(lines) > maxChangeLines {
			own = own[:1]
		}
		lines = append(lines, own...)
	}
	return strings.Join(lines, "\n")
}
