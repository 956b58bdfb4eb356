package expr

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"terraform-provider-k8s/internal/readiness/manifest"
)

const (
	maxPathsShown  = 6
	maxValueLength = 160
)

// Explain returns one line with the values that the expression reads, such as
// `status.phase is "Pending", status.count is not set`. Of a Secret it says only what is set:
// its annotations can hold a copy of its data.
func (p *Program) Explain(obj *unstructured.Unstructured) string {
	var parts []string
	for i, path := range p.reads.paths {
		if i == maxPathsShown {
			parts = append(parts, fmt.Sprintf("and %d more", len(p.reads.paths)-i))
			break
		}
		parts = append(parts, path.String()+" is "+p.show(obj, path))
	}
	return strings.Join(parts, ", ")
}

var literal = regexp.MustCompile(`(?s)""".*?"""|'''.*?'''|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\b\d{4,}\b`)

// Quote returns the source with the values that it reads. Where those are sensitive, so are its literals.
func (p *Program) Quote(obj *unstructured.Unstructured) string {
	source := p.source
	if p.sensitive(obj) {
		source = literal.ReplaceAllString(source, "(hidden)")
	}
	return fmt.Sprintf("%s (%s)", source, p.Explain(obj))
}

// sensitive reports whether the expression reads a Secret, an environment or a credential.
func (p *Program) sensitive(obj *unstructured.Unstructured) bool {
	return isSecret(obj) || p.reads.names["env"] || slices.ContainsFunc(p.reads.paths, func(at path) bool {
		_, hidden := manifest.Redact(at.keys(), at.in(obj.Object))
		return hidden
	})
}

func (p *Program) show(obj *unstructured.Unstructured, at path) string {
	value := at.in(obj.Object)
	if value == nil {
		return "not set"
	}
	if isSecret(obj) {
		return "set (value hidden)"
	}
	if items, ok := value.([]any); ok {
		value = p.reads.narrow(items)
	}
	value, _ = manifest.Redact(at.keys(), value)
	text, err := toJSON(value)
	if err != nil {
		return "set"
	}
	return clip(text)
}

// narrow keeps of each item the fields that the expression names, so that a list of conditions
// shows its types and statuses before it runs out of room.
func (r reads) narrow(items []any) []any {
	narrowed := make([]any, len(items))
	for i, item := range items {
		narrowed[i] = item
		fields, _ := item.(map[string]any)
		named := map[string]any{}
		for name, field := range fields {
			if r.names[name] {
				named[name] = field
			}
		}
		if len(named) > 0 {
			narrowed[i] = named
		}
	}
	return narrowed
}

// clip makes text from the cluster short and fit for a terminal.
func clip(text string) string {
	var kept []rune
	for _, r := range text {
		if len(kept) == maxValueLength {
			return string(kept) + "..."
		}
		if !unicode.IsPrint(r) {
			r = ' '
		}
		kept = append(kept, r)
	}
	return string(kept)
}
