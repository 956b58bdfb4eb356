package manifest

import (
	"encoding/json"
	"errors"
	"io"
	"math"
	"regexp"
	"strings"
)

const tooDeep = "values are nested more than 200 deep, which is the limit"

var jsonStart = regexp.MustCompile(`^[\s\[]*\{\s*"`)

// readJSON reads a stream of JSON values, each of them a document.
func readJSON(text string, at source) ([]document, error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	lines := lineCounter{text: text, line: at.line}
	var documents []document
	for ; ; at.document++ {
		start := lines.advance(int(decoder.InputOffset()))
		at.line, at.lines = lines.line, nil
		var value any
		err := decoder.Decode(&value)
		if errors.Is(err, io.EOF) {
			return documents, nil
		}
		if err != nil {
			return nil, jsonError(text[start:], at)
		}
		if value, err = settleJSON(value, 0); err != nil {
			return nil, at.errorf("%v", err)
		}
		if _, isArray := value.([]any); isArray {
			at.lines = entryLines(text[start:], at.line)
		}
		documents = append(documents, document{value, at})
	}
}

// jsonError leaves out the decoder's own words, which quote the text.
func jsonError(text string, at source) error {
	var syntax *json.SyntaxError
	if err := json.NewDecoder(strings.NewReader(text)).Decode(new(json.RawMessage)); !errors.As(err, &syntax) {
		return at.errorf("the JSON that starts here is cut short: a bracket or a quote is not closed")
	}
	if strings.Contains(syntax.Error(), "max depth") {
		return at.errorf(tooDeep)
	}
	at.line += strings.Count(text[:max(0, min(len(text), int(syntax.Offset))-1)], "\n")
	return at.errorf("this is not valid JSON. Check the commas, quotes and brackets")
}

// entryLines gives the line of each entry of the valid array that opens text.
func entryLines(text string, first int) []int {
	decoder := json.NewDecoder(strings.NewReader(text))
	if _, err := decoder.Token(); err != nil {
		return nil
	}
	counter := lineCounter{text: text, line: first}
	var lines []int
	var entry json.RawMessage
	for decoder.More() {
		counter.advance(int(decoder.InputOffset()))
		lines = append(lines, counter.line)
		if decoder.Decode(&entry) != nil {
			break
		}
	}
	return lines
}

type lineCounter struct {
	text           string
	position, line int
}

// advance moves to the first value at or after offset, and returns its position.
func (c *lineCounter) advance(offset int) int {
	next := len(c.text) - len(strings.TrimLeft(c.text[offset:], " \t\n,"))
	c.line += strings.Count(c.text[c.position:next], "\n")
	c.position = next
	return next
}

// settleJSON turns numbers into int64 or float64, and holds the nesting limit.
func settleJSON(value any, depth int) (_ any, err error) {
	if depth > maxDepth {
		return nil, errors.New(tooDeep)
	}
	switch value := value.(type) {
	case json.Number:
		if whole, err := value.Int64(); err == nil {
			return whole, nil
		}
		number, err := value.Float64()
		if err != nil {
			return nil, errors.New("a number is too large")
		}
		return narrow(number), nil
	case []any:
		for i := range value {
			if value[i], err = settleJSON(value[i], depth+1); err != nil {
				return nil, err
			}
		}
	case map[string]any:
		for key := range value {
			if value[key], err = settleJSON(value[key], depth+1); err != nil {
				return nil, err
			}
		}
	}
	return value, nil
}

// narrow makes 1.0 and 1e3 whole numbers, as kubectl's trip through JSON does.
func narrow(number float64) any {
	if number == math.Trunc(number) && math.Abs(number) < 1<<63 {
		return int64(number)
	}
	return number
}
