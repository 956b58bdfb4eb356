package manifest

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
)

var (
	// kubectl's reader takes only a bare "---" between documents, where YAML also has "--- value" and "...".
	marker = regexp.MustCompile(`\n(?:\.\.\.\s*\n)?(?:---|\.\.\.)(?:[ \t]+|(?m:$))`)
	// prologue is the blank lines, comments and directives that open a document.
	prologue = regexp.MustCompile(`\A(?:[ \t]*(?:#.*)?\n|%(?:YAML|TAG).*\n)*`)
)

// source is the number of a document, from 1.
type source int

func (s source) errorf(format string, args ...any) error {
	return fmt.Errorf("document %d: %s", s, fmt.Sprintf(format, args...))
}

// eachDocument decodes one document at a time, so that only one syntax tree is in memory.
func eachDocument(text string, visit func(any, source) error) error {
	if len(text) > MaxBytes {
		return errors.New("the manifest is larger than 64 MiB, which is the limit. Split it")
	}
	reader := utilyaml.NewYAMLReader(bufio.NewReader(strings.NewReader(withPlainSeparators(text))))
	var spent budget
	at := source(1)
	for first := true; ; first = false {
		document, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return at.errorf("this is not valid YAML: a line that starts with --- has more on it")
		}
		head := prologue.Find(document)
		body := document[len(head):]
		if len(body) == 0 {
			// What comes before the first separator is a document only if it holds something.
			if !first {
				at++
			}
			continue
		}
		values, err := decode(body, &spent)
		if err != nil {
			// The first line break of the head was added by withPlainSeparators.
			skippedLines := max(0, bytes.Count(head, []byte("\n"))-1)
			return syntaxError(body, err, at+source(len(values)), skippedLines)
		}
		for _, value := range values {
			if err := visit(value, at); err != nil {
				return err
			}
			at++
		}
	}
}

// withPlainSeparators rewrites text for kubectl's reader: with Unix line breaks, a bare "---"
// between documents, and an empty line at the start of each.
func withPlainSeparators(text string) string {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	text = "\n" + strings.ReplaceAll(text, "\r", "\n")
	// Files that were joined each bring their own byte-order mark.
	text = strings.ReplaceAll(text, "\n\uFEFF", "\n")
	return marker.ReplaceAllString(text, "\n---\n")
}
