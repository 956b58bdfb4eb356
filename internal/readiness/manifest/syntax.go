package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	jsonStart = regexp.MustCompile(`^[\s\[]*\{\s*"`)
	// The parser's errors that have a line are fixed phrases. The others may quote a Secret's value.
	placedProblem = regexp.MustCompile(`yaml: line (\d+): ([ -~]*)$`)
	template      = regexp.MustCompile(`(?m)(^|[:-] +)\{\{|^ *\{\{-? *(if|else|end|range|with|include|toYaml)\b`)
)

// problems words the parser's errors by a phrase in them.
var problems = [][2]string{
	{"max depth", string(errTooDeep)},
	{"contains itself", string(errTooDeep)},
	{"excessive aliasing", string(errAliases)},
	{"unknown anchor", "an alias (*) names no anchor of this document. If it is text, put it in quotes"},
	{"map key", "a key must be a string. Put it in quotes"},
	{"map merge", "a merge key (<<) needs a map or a list of maps"},
	{"!!binary", "a !!binary value must be base64"},
	{"cannot decode", "a value is not the number or other type that its tag says"},
	{"unsupported value", "a number cannot be sent to Kubernetes. If it is text, put it in quotes"},
	{"control characters", "control characters are not allowed"},
	{"end of stream", "a quote is not closed"},
}

// slips names what is hard to see in text that was typed or pasted.
var slips = [][2]string{
	{"\x00", `The text is not UTF-8. For a UTF-16 file, use textdecodebase64(filebase64(...), "UTF-16")`},
	{"\n```", "Remove the Markdown fence"},
	{"\n//", "Neither JSON nor YAML has // comments"},
	{"\n\t", "Indent with spaces, not tabs"},
	{"\u00a0", "Replace the no-break spaces with plain ones"},
}

// syntaxError explains why a document was refused, and never quotes it. skipped lines came before it.
func syntaxError(document []byte, err error, at source, skipped int) error {
	if _, ours := errors.AsType[refusal](err); ours {
		return at.errorf("%v", err)
	}
	if template.Match(document) {
		return at.errorf(unrendered)
	}
	problem, line := "this is not valid YAML", 0
	if jsonStart.Match(document) {
		problem = "this is not valid JSON. Check the commas, quotes and brackets"
		if bad, ok := errors.AsType[*json.SyntaxError](json.NewDecoder(bytes.NewReader(document)).Decode(new(any))); ok {
			line = 1 + bytes.Count(document[:max(0, bad.Offset-1)], []byte("\n"))
		}
		if errors.Is(err, io.ErrUnexpectedEOF) || line > 0 && document[len(bytes.TrimSpace(document))-1] != '}' {
			problem += ", and that it is not cut short"
		}
	} else if match := placedProblem.FindStringSubmatch(err.Error()); match != nil {
		line, _ = strconv.Atoi(match[1]) // digits
		problem += ": " + match[2]
	}
	if i := slices.IndexFunc(problems, func(p [2]string) bool { return strings.Contains(err.Error(), p[0]) }); i >= 0 {
		problem = problems[i][1]
	}
	if i := slices.IndexFunc(slips, func(s [2]string) bool { return strings.Contains("\n"+string(document), s[0]) }); i >= 0 && !jsonStart.Match(document) {
		problem += ". " + slips[i][1]
	}
	if line > 0 {
		return fmt.Errorf("document %d, line %d: %s", at, skipped+line, problem)
	}
	return at.errorf("%s", problem)
}
