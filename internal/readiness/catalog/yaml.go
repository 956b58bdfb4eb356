package catalog

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// decoder reads YAML nodes strictly. It keeps the first error, and returns zero values after it.
type decoder struct {
	err         error
	expressions int
}

// mapping is a YAML mapping whose keys have been checked.
type mapping struct {
	node *yaml.Node
	// name is what errors call the mapping.
	name   string
	values map[string]*yaml.Node
}

func (m mapping) has(key string) bool { return m.values[key] != nil }

func (d *decoder) fail(node *yaml.Node, format string, args ...any) {
	if d.err == nil {
		d.err = fmt.Errorf("line %d: %s", node.Line, fmt.Sprintf(format, args...))
	}
}

func resolveAlias(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func isNull(node *yaml.Node) bool { return node.ShortTag() == "!!null" }

func (d *decoder) mapping(node *yaml.Node, name string, keys ...string) mapping {
	node = resolveAlias(node)
	m := mapping{node: node, name: name, values: map[string]*yaml.Node{}}
	if node.Kind != yaml.MappingNode {
		d.fail(node, "%s must be a map, with the keys %s", name, strings.Join(keys, ", "))
		return m
	}
	for pair := range slices.Chunk(node.Content, 2) {
		key, value := pair[0], resolveAlias(pair[1])
		switch {
		case !slices.Contains(keys, key.Value):
			d.fail(key, "unknown key %.80q in %s, whose keys are %s", key.Value, name, strings.Join(keys, ", "))
		case m.has(key.Value):
			d.fail(key, "the key %s appears twice; part two rules with a line that says ---", key.Value)
		case isNull(value):
			d.fail(key, "%s has no value", key.Value)
		default:
			m.values[key.Value] = value
		}
	}
	return m
}

func (d *decoder) require(m mapping, keys ...string) {
	for _, key := range keys {
		if !m.has(key) {
			d.fail(m.node, "%s needs the key %s", m.name, key)
		}
	}
}

func (d *decoder) list(m mapping, key string) []*yaml.Node {
	node := m.values[key]
	if node == nil || d.err != nil {
		return nil
	}
	if node.Kind != yaml.SequenceNode {
		d.fail(node, "%s must be a list", key)
		return nil
	}
	return node.Content
}

func (d *decoder) scalar(node *yaml.Node, name string) string {
	node = resolveAlias(node)
	// YAML takes a leading ! for a tag, which would silently cut the start off an expression.
	if node.Kind != yaml.ScalarNode || node.Style&yaml.TaggedStyle != 0 {
		d.fail(node, "%s must be text; put it in quotes if it starts with !, [ or {, or holds a colon", name)
		return ""
	}
	return node.Value
}

func (d *decoder) text(m mapping, key string) string {
	if !m.has(key) {
		return ""
	}
	return d.scalar(m.values[key], key)
}

func (d *decoder) choice(m mapping, key string, choices ...string) string {
	text := d.text(m, key)
	if m.has(key) && !slices.Contains(choices, text) {
		d.fail(m.values[key], "%s is %.80q, and must be one of %s", key, text, strings.Join(choices, ", "))
	}
	return text
}

func (d *decoder) boolean(m mapping, key string) bool {
	var value bool
	if m.has(key) && m.values[key].Decode(&value) != nil {
		d.fail(m.values[key], "%s must be true or false", key)
	}
	return value
}

func (d *decoder) expression(m mapping, key string) *Expression {
	if !m.has(key) {
		return nil
	}
	node := m.values[key]
	d.expressions++
	if d.expressions > maxExpressions {
		d.fail(node, "the text has more than %d expressions, which is the limit. Split it", maxExpressions)
	}
	return &Expression{key: key, source: d.scalar(node, key), line: node.Line}
}
