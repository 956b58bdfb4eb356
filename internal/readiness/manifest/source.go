package manifest

import (
	"fmt"

	"go.yaml.in/yaml/v3"
)

// source is the place in the text where a value was written.
type source struct {
	document, line int
	// node is the value's YAML, whose lines count from offset. JSON has none.
	node   *yaml.Node
	offset int
	// lines holds the line of each entry of a JSON array.
	lines []int
	// item numbers an entry whose own line is not known.
	item int
}

func (s source) errorf(format string, args ...any) error {
	place := fmt.Sprintf("document %d, line %d", s.document, s.line)
	if s.item > 0 {
		place += fmt.Sprintf(", item %d", s.item)
	}
	return fmt.Errorf("%s: %s", place, fmt.Sprintf(format, args...))
}

func (s source) at(node *yaml.Node) source {
	s.node, s.line = node, s.offset+node.Line
	return s
}

// field moves as far down a chain of keys as the text shows.
func (s source) field(keys ...string) source {
	for _, key := range keys {
		parent := s.node
		s.node = nil
		if parent == nil || parent.Kind != yaml.MappingNode {
			break
		}
		for i := 0; i+1 < len(parent.Content); i += 2 {
			if parent.Content[i].Value == key {
				s = s.at(parent.Content[i+1])
			}
		}
	}
	return s
}

func (s source) entry(i int) source {
	switch {
	case s.node != nil && s.node.Kind == yaml.SequenceNode && i < len(s.node.Content):
		return s.at(s.node.Content[i])
	case i < len(s.lines):
		return source{document: s.document, line: s.lines[i]}
	default:
		return source{document: s.document, line: s.line, item: i + 1}
	}
}
