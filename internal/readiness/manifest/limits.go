package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"math"
	"regexp"
	"slices"
	"unicode"

	"go.yaml.in/yaml/v2"
)

// MaxBytes is the size of the largest manifest that is read.
const MaxBytes = 64 << 20

const (
	maxObjects = 20_000
	maxDepth   = 200
	// A value takes up to a thousand times the memory of its text while it is read, and a few hundred
	// times afterwards. Each needs a comma, colon, bracket or dash, so those are what is counted.
	maxEntries         = 4_000_000
	maxDocumentEntries = 1_000_000
)

// refusal is an error in our own words, which quotes nothing.
type refusal string

func (r refusal) Error() string { return string(r) }

const (
	errTooDeep refusal = "values are nested more than 200 deep, which is the limit"
	errAliases refusal = "aliases expand to more than a million values or 64 MiB, which is the limit"
)

// budget is what the documents of one manifest have used of the limits.
type budget struct{ entries, expanded int }

var anchor = regexp.MustCompile(`&([\w-]+)`)

// admit refuses a document that kubectl's reader would exhaust memory on, or would read only part of:
// it writes each alias out in full, and stops without a word at the end of the first value.
func (b *budget) admit(document []byte) error {
	entries := 0
	for _, mark := range []string{",", ":", "[", "{", "- ", "-\n", "-\t", "?"} {
		entries += bytes.Count(document, []byte(mark))
	}
	switch b.entries += entries; {
	case b.entries > maxEntries:
		return refusal("the manifest has more than 4 million commas, colons, brackets and dashes, which is the limit. Split it")
	case json.Valid(document):
		return nil
	case entries > maxDocumentEntries:
		return refusal("the document has more than a million commas, colons, brackets and dashes, which is the limit for YAML. Split it")
	}
	const most = 100 // past this many anchors, searching for each one's aliases costs more than a parse
	anchors := anchor.FindAllSubmatch(document, most)
	aliased := len(anchors) == most || slices.ContainsFunc(anchors, func(match [][]byte) bool {
		return bytes.Contains(document, append([]byte("*"), match[1]...))
	})
	if !aliased && (unicode.IsLetter(rune(document[0])) || jsonStart.Match(document)) {
		return nil
	}
	var tree any
	decoder := yaml.NewDecoder(bytes.NewReader(document))
	if err := decoder.Decode(&tree); err != nil {
		return err
	}
	if !errors.Is(decoder.Decode(new(any)), io.EOF) {
		return refusal("this is not valid YAML: something follows the end of the document. Check its indentation, and the --- between documents")
	}
	if aliased && !b.expand(tree) {
		return errAliases
	}
	return nil
}

// expand charges each value its text and 64 bytes more, so there can be about a million.
func (b *budget) expand(value any) bool {
	b.expanded += 64
	switch value := value.(type) {
	case string:
		b.expanded += len(value)
	case []any:
		return !slices.ContainsFunc(value, func(item any) bool { return !b.expand(item) })
	case map[any]any:
		for key, item := range value {
			if !b.expand(key) || !b.expand(item) {
				return false
			}
		}
	}
	return b.expanded <= MaxBytes
}

// normalized holds the limit on nesting, and makes JSON's 1.0 and 1e3 whole numbers, as YAML's are.
func normalized(value any, depth int) (_ any, err error) {
	if depth > maxDepth {
		return nil, errTooDeep
	}
	switch value := value.(type) {
	case float64:
		if value == math.Trunc(value) && math.Abs(value) < 1<<63 {
			return int64(value), nil
		}
	case []any:
		for i := 0; i < len(value) && err == nil; i++ {
			value[i], err = normalized(value[i], depth+1)
		}
	case map[string]any:
		for key := range value {
			if value[key], err = normalized(value[key], depth+1); err != nil {
				break
			}
		}
	}
	return value, err
}
