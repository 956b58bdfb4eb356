package manifest

import (
	"encoding/base64"
	"errors"
	"io"
	"maps"
	"math"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Aliases may expand to MaxBytes over the whole manifest. Each value costs its
// text and this much more, so there can be about a million.
const aliasedValueCost = 64

// parseYAML returns the syntax tree of one document.
func parseYAML(text string) (*yaml.Node, error) {
	// kubectl ends the last line, which shows in a block scalar at the end of a file.
	if !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	var tree yaml.Node
	if err := decoder.Decode(&tree); err != nil {
		return nil, err
	}
	switch err := decoder.Decode(new(yaml.Node)); {
	case err == nil:
		return nil, errors.New("did not find expected <document start>")
	case !errors.Is(err, io.EOF):
		return nil, err
	}
	return tree.Content[0], nil
}

// yamlReader turns syntax trees into the values that kubectl would send. The
// library's own decoder would not: it refuses a repeated key, reads YAML 1.2
// booleans and timestamps, and quotes values in its errors.
type yamlReader struct {
	at       source
	expanded int
}

func (r *yamlReader) value(node *yaml.Node, depth int, aliased bool) (any, error) {
	if depth > maxDepth {
		return nil, r.at.at(node).errorf(tooDeep)
	}
	if aliased {
		if r.expanded += aliasedValueCost + len(node.Value); r.expanded > MaxBytes {
			return nil, r.at.at(node).errorf("aliases expand to more than a million values or 64 MiB, which is the limit")
		}
	}
	switch node.Kind {
	case yaml.AliasNode:
		return r.value(node.Alias, depth+1, true)
	case yaml.MappingNode:
		return r.mapping(node, depth, aliased)
	case yaml.SequenceNode:
		items := make([]any, len(node.Content))
		for i, child := range node.Content {
			var err error
			if items[i], err = r.value(child, depth+1, aliased); err != nil {
				return nil, err
			}
		}
		return items, nil
	default:
		return r.scalar(node)
	}
}

// mapping lets the later of two keys win, even one that a merge key brings, as kubectl does.
func (r *yamlReader) mapping(node *yaml.Node, depth int, aliased bool) (any, error) {
	fields := make(map[string]any, len(node.Content)/2)
	for i := 0; i+1 < len(node.Content); i += 2 {
		keyNode := node.Content[i]
		key, err := r.key(keyNode, depth, aliased)
		if err != nil {
			return nil, err
		}
		value, err := r.value(node.Content[i+1], depth+1, aliased)
		if err != nil {
			return nil, err
		}
		if keyNode.Tag != "!!merge" {
			fields[key] = value
		} else if !merge(fields, value) {
			return nil, r.at.at(keyNode).errorf("a merge key (<<) needs a map or a list of maps")
		}
	}
	return fields, nil
}

func merge(into map[string]any, value any) bool {
	sources, isList := value.([]any)
	if !isList {
		sources = []any{value}
	}
	for i := len(sources) - 1; i >= 0; i-- {
		fields, ok := sources[i].(map[string]any)
		if !ok {
			return false
		}
		maps.Copy(into, fields)
	}
	return true
}

func (r *yamlReader) key(node *yaml.Node, depth int, aliased bool) (string, error) {
	// YAML reads {{ x }} as a map whose key is a map.
	if node.Kind == yaml.MappingNode && node.Style&yaml.FlowStyle != 0 {
		return "", r.at.at(node).errorf(unrendered)
	}
	key, err := r.value(node, depth+1, aliased)
	if err != nil {
		return "", err
	}
	text, ok := scalarText(key)
	if !ok {
		return "", r.at.at(node).errorf("a key must be a string. Put it in quotes")
	}
	return text, nil
}

func (r *yamlReader) scalar(node *yaml.Node) (any, error) {
	switch node.Tag {
	case "!!null":
		return nil, nil
	case "!!int", "!!float":
		digits := strings.ReplaceAll(node.Value, "_", "")
		if whole, err := strconv.ParseInt(digits, 0, 64); err == nil {
			return whole, nil
		}
		if large, err := strconv.ParseUint(digits, 0, 64); err == nil {
			return float64(large), nil
		}
		number, err := strconv.ParseFloat(digits, 64)
		if err != nil || math.IsInf(number, 0) || math.IsNaN(number) {
			return nil, r.at.at(node).errorf("this number cannot be sent to Kubernetes. If it is text, put it in quotes")
		}
		return narrow(number), nil
	case "!!binary":
		data, err := base64.StdEncoding.DecodeString(node.Value)
		if err != nil {
			return nil, r.at.at(node).errorf("a !!binary value must be base64")
		}
		return string(data), nil
	}
	if node.Style == 0 || node.Tag == "!!bool" {
		switch node.Value {
		case "true", "True", "TRUE", "y", "Y", "yes", "Yes", "YES", "on", "On", "ON":
			return true, nil
		case "false", "False", "FALSE", "n", "N", "no", "No", "NO", "off", "Off", "OFF":
			return false, nil
		}
	}
	return node.Value, nil
}
