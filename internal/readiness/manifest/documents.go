package manifest

import (
	"cmp"
	"errors"
	"iter"
	"strings"
)

const (
	byteOrderMark = "\uFEFF"
	// maxEntries bounds one YAML syntax tree, whose nodes take a hundred times
	// the memory of the shortest text that makes them.
	maxEntries = 4_000_000
)

// section is the text between two document markers.
type section struct {
	text string
	// offset is the number of lines before it.
	offset int
	// marked says that it began with "---", and so is a document even if empty.
	marked bool
}

// eachDocument decodes one document at a time, so that only one syntax tree is
// in memory and an error knows its document.
func eachDocument(text string, visit func(any, source) error) error {
	if len(text) > MaxBytes {
		return errors.New("the manifest is larger than 64 MiB, which is the limit. Split it")
	}
	if strings.Contains(text[:min(len(text), 8)], "\x00") {
		return source{document: 1, line: 1}.errorf(`the text is not UTF-8. For a UTF-16 file, use textdecodebase64(filebase64(...), "UTF-16")`)
	}
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	number, reader := 0, yamlReader{}
	for part := range sections(text) {
		body, skipped := skipComments(part.text)
		if body == "" {
			if part.marked {
				number++
			}
			continue
		}
		at := source{document: number + 1, line: part.offset + skipped + 1, offset: part.offset + skipped}
		documents, err := decode(body, at, &reader)
		if err != nil {
			return err
		}
		number += len(documents)
		for _, document := range documents {
			if err := visit(document.value, document.at); err != nil {
				return err
			}
		}
	}
	return nil
}

type document struct {
	value any
	at    source
}

// decode tries JSON first, as YAML takes neither a stream of values nor all of
// JSON's escapes.
func decode(text string, at source, reader *yamlReader) ([]document, error) {
	if strings.HasPrefix(text, "//") && strings.Contains(text, "{") {
		return nil, at.errorf("neither JSON nor YAML has // comments")
	}
	var jsonErr error
	if start := strings.TrimLeft(text, " \t"); start[0] == '{' || start[0] == '[' {
		var documents []document
		if documents, jsonErr = readJSON(text, at); jsonErr == nil {
			return documents, nil
		}
	}
	if strings.Count(text, "\n")+strings.Count(text, ",") > maxEntries {
		return nil, cmp.Or(jsonErr, at.errorf("the document has more than 4 million lines and commas, which is the limit for YAML. Split it"))
	}
	root, err := parseYAML(text)
	if err != nil {
		if jsonErr != nil && jsonStart.MatchString(text) && templateLine(text) == 0 {
			return nil, jsonErr
		}
		return nil, syntaxError(text, err, at)
	}
	reader.at = at
	value, err := reader.value(root, 0, false)
	return []document{{value, at.at(root)}}, err
}

// sections splits at "---" and "...". At the start of a line they are always
// markers: the text of a block scalar is indented.
func sections(text string) iter.Seq[section] {
	return func(yield func(section) bool) {
		var current section
		start, position, lines := 0, 0, 0
		for line := range strings.Lines(text) {
			// Files that were joined each bring their own byte-order mark.
			bare := strings.TrimPrefix(line, byteOrderMark)
			if isMarker(bare) {
				current.text = text[start:position]
				if !yield(current) {
					return
				}
				start = position + len(line) - len(bare) + len("---")
				current = section{offset: lines, marked: bare[0] == '-'}
			}
			position += len(line)
			lines++
		}
		current.text = text[start:]
		yield(current)
	}
}

func isMarker(line string) bool {
	return (strings.HasPrefix(line, "---") || strings.HasPrefix(line, "...")) &&
		(len(line) == 3 || strings.IndexByte(" \t\n#", line[3]) >= 0)
}

// skipComments drops the blank lines, comments and directives that open a section.
func skipComments(text string) (rest string, skipped int) {
	for text != "" {
		text = strings.TrimPrefix(text, byteOrderMark)
		line, after, _ := strings.Cut(text, "\n")
		content := strings.TrimLeft(line, " \t")
		if content != "" && content[0] != '#' && !strings.HasPrefix(line, "%YAML") && !strings.HasPrefix(line, "%TAG") {
			break
		}
		text = after
		skipped++
	}
	return text, skipped
}
