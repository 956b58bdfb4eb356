package manifest

import (
	"regexp"
	"sort"
	"strconv"
	"strings"
)

// maxSearched bounds the documents that are parsed again to place an error.
const maxSearched = 1 << 20

var (
	yamlErrorPattern = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)$`)
	blockScalarStart = regexp.MustCompile(`[:-]\s+(?:[&!]\S+\s+)*[|>][-+\d]*\s*(?:#.*)?$`)
	quotedOrComment  = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'[^']*'|(?:^|\s)#.*`)
)

// syntaxError explains why the YAML parser refused a document.
func syntaxError(text string, err error, at source) error {
	if line := templateLine(text); line > 0 {
		at.line = at.offset + line
		return at.errorf(unrendered)
	}
	parts := yamlErrorPattern.FindStringSubmatch(err.Error())
	reported, _ := strconv.Atoi(parts[1])
	problem := parts[2]
	switch {
	case strings.Contains(problem, "max depth"):
		return at.errorf(tooDeep)
	case strings.Contains(problem, "expected ','"), strings.Contains(problem, "node content"):
		// The parser names the line where the bracket opened, counting from 0.
		reported++
	case strings.Contains(problem, "end of stream"):
		problem = "a quote is not closed"
	case len(text) <= maxSearched:
		reported = firstFailingLine(text, err)
	}
	// The parser's problems are fixed phrases but for this one, which would
	// quote a password that starts with a star.
	if strings.Contains(problem, "unknown anchor") {
		problem = "an alias (*) names no anchor of this document. If it is text, put it in quotes"
	}
	number, previous, line := 0, "", ""
	for next := range strings.Lines(text) {
		previous, line = line, next
		if number++; number >= reported {
			break
		}
	}
	at.line = at.offset + number
	return at.errorf("this is not valid YAML: %s%s", problem, hint(previous, line))
}

// hint names what is hard to see in a line that was typed or pasted.
func hint(previous, line string) string {
	switch {
	case strings.HasPrefix(line, "```"):
		return ". Remove the Markdown fence"
	case strings.HasPrefix(strings.TrimLeft(line, " "), "\t"):
		return ". Indent with spaces, not tabs"
	case strings.Contains(previous+line, "\u00a0"):
		return ". Replace the no-break spaces with plain ones"
	}
	return ""
}

// firstFailingLine finds the shortest run of lines that fails in the same way.
// The parser itself names the start of the enclosing block, or no line at all.
func firstFailingLine(text string, failure error) int {
	var ends []int
	end := 0
	for line := range strings.Lines(text) {
		end += len(line)
		ends = append(ends, end)
	}
	return 1 + sort.Search(len(ends), func(i int) bool {
		_, err := parseYAML(text[:ends[i]])
		return err != nil && err.Error() == failure.Error()
	})
}

// templateLine returns the first line with "{{" outside quotes, comments and
// block scalars, or 0.
func templateLine(text string) int {
	if !strings.Contains(text, "{{") {
		return 0
	}
	number, blockIndent := 0, -1
	for line := range strings.Lines(text) {
		number++
		content := strings.TrimSpace(line)
		indent := len(line) - len(strings.TrimLeft(line, " "))
		if content == "" || blockIndent >= 0 && indent > blockIndent {
			continue
		}
		blockIndent = -1
		if strings.Contains(content, "{{") && strings.Contains(quotedOrComment.ReplaceAllString(content, ""), "{{") {
			return number
		}
		if strings.ContainsAny(content, "|>") && blockScalarStart.MatchString(content) {
			blockIndent = indent
		}
	}
	return 0
}
