package manifest

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	utiljson "k8s.io/apimachinery/pkg/util/json"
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
	text = "\n" + strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	// Files that were joined each bring their own byte-order mark.
	text = marker.ReplaceAllString(strings.ReplaceAll(text, "\n\uFEFF", "\n"), "\n---\n")
	reader := utilyaml.NewYAMLReader(bufio.NewReader(strings.NewReader(text)))
	var spent budget
	for at, first := source(1), true; ; first = false {
		document, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return at.errorf("this is not valid YAML: a line that starts with --- has more on it")
		}
		head := prologue.Find(document)
		body, skipped := document[len(head):], max(0, bytes.Count(head, []byte("\n"))-1)
		if len(body) == 0 {
			if !first {
				at++
			}
			continue
		}
		values, err := decode(body, &spent)
		if err != nil {
			return syntaxError(body, err, at+source(len(values)), skipped)
		}
		for _, value := range values {
			if err := visit(value, at); err != nil {
				return err
			}
			at++
		}
	}
}

// decode returns the value of a YAML document, or each value of a JSON stream.
func decode(document []byte, spent *budget) (values []any, err error) {
	if err := spent.admit(document); err != nil {
		return nil, err
	}
	if document[0] == '[' && json.Valid(document) { // the reader would take it for YAML, which lacks some of JSON's escapes
		document = slices.Concat([]byte(`{"kind": "List", "items": `), document, []byte("}"))
	}
	for decoder := utilyaml.NewYAMLOrJSONDecoder(bytes.NewReader(document), 4096); ; {
		var raw json.RawMessage
		var value any
		if err = decoder.Decode(&raw); err == nil && len(raw) > 0 {
			err = utiljson.Unmarshal(raw, &value)
		}
		if err == nil {
			value, err = normalized(value, 0)
		}
		if errors.Is(err, io.EOF) {
			return values, nil
		} else if err != nil {
			return values, err
		}
		values = append(values, value)
	}
}
