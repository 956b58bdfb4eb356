package manifest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	absent = "(absent)"
	hidden = "(hidden)"

	// A long value is cut to maxValue bytes, from lead bytes before it differs.
	maxValue = 160
	lead     = 40

	maxShown     = 30
	maxPerObject = 10
	maxOneLine   = 100
)

// Format returns differences as text, grouped by object, or "" if there are
// none. Past 30 in all, or 10 of one object among several, it counts the rest.
func Format(differences []Difference) string {
	sorted := slices.Clone(differences)
	// What needs a replacement comes first, so that the cap does not hide it.
	rank := map[bool]int{false: 1}
	slices.SortStableFunc(sorted, func(a, b Difference) int {
		return cmp.Or(cmp.Compare(a.Object, b.Object), rank[a.Immutable]-rank[b.Immutable])
	})
	several := len(sorted) > 0 && sorted[0].Object != sorted[len(sorted)-1].Object
	var lines []string
	shown, ofObject := 0, 0
	for i, d := range sorted {
		if shown == maxShown {
			break
		}
		if i == 0 || d.Object != sorted[i-1].Object {
			if ofObject = 0; d.Object != "" {
				lines = append(lines, printable(d.Object))
			}
		}
		if ofObject++; !several || ofObject <= maxPerObject {
			lines = append(lines, d.lines()...)
			shown++
		}
	}
	if left := len(sorted) - shown; left == 1 {
		lines = append(lines, "... and 1 more difference")
	} else if left > 1 {
		lines = append(lines, fmt.Sprintf("... and %d more differences", left))
	}
	return strings.Join(lines, "\n")
}

func (d Difference) lines() []string {
	path, desired, live := "  "+printable(d.Path), printable(d.Desired), printable(d.Live)
	var lines []string
	switch line := fmt.Sprintf("%s: manifest %s, live %s", path, desired, live); {
	case d.Removed:
		lines = []string{fmt.Sprintf("%s: removed from the manifest, still live as %s", path, live)}
	case len(line) <= maxOneLine:
		lines = []string{line}
	default:
		lines = []string{path + ":", "    manifest " + desired, "    live     " + live}
	}
	if d.Immutable {
		lines = append(lines, "    This field is immutable: the object must be replaced.")
	}
	return lines
}

// show spells the two sides of a difference.
func show(desired, live any) (string, string) {
	// If one of two strings needs quotes both get them, so that they line up.
	quote := needsQuotes(desired) || needsQuotes(live)
	a, b := spell(desired, quote), spell(live, quote)
	if a == b {
		a, b = spell(desired, true), spell(live, true)
	}
	common := 0
	for common < len(a) && common < len(b) && a[common] == b[common] {
		common++
	}
	if max(len(a), len(b)) <= maxValue || common < maxValue-lead {
		return clip(a, 0), clip(b, 0)
	}
	return clip(a, common-lead), clip(b, common-lead)
}

func mask(value any) string {
	if value == nil {
		return absent
	}
	return hidden
}

func needsQuotes(value any) bool {
	text, isText := value.(string)
	return isText && (strings.TrimSpace(text) != text || strings.ContainsFunc(text, isUnprintable))
}

func spell(value any, quote bool) string {
	if value == nil {
		return absent
	}
	if text, isText := value.(string); isText && !quote && text != "" {
		return text
	}
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(value) != nil {
		return "(not JSON)"
	}
	return printable(strings.TrimSuffix(out.String(), "\n"))
}

// clip keeps at most maxValue bytes from start on, and marks what it cuts.
func clip(text string, start int) string {
	boundary := func(i int) int {
		for i > 0 && i < len(text) && !utf8.RuneStart(text[i]) {
			i--
		}
		return i
	}
	start, end := boundary(start), boundary(min(len(text), start+maxValue))
	kept := text[start:end]
	if start > 0 {
		kept = "..." + kept
	}
	if end < len(text) {
		kept += "..."
	}
	return kept
}

func isUnprintable(r rune) bool { return !unicode.IsPrint(r) }

// printable escapes, as JSON would, whatever a terminal might obey or not show.
func printable(text string) string {
	if !strings.ContainsFunc(text, isUnprintable) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if unicode.IsPrint(r) {
			out.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
	}
	return out.String()
}
