package status

import (
	"strconv"
	"strings"
	"unicode"
)

// customField returns the value at a dotted path, or nil.
func customField(value any, path string) any {
	for name := range strings.SplitSeq(path, ".") {
		fields, _ := value.(map[string]any)
		value = fields[name]
	}
	return value
}

// customText returns the string or bool at a dotted path on one line, or "".
func customText(value any, path string) string {
	switch v := customField(value, path).(type) {
	case string:
		return strings.Join(strings.Fields(v), " ")
	case bool:
		return strconv.FormatBool(v)
	}
	return ""
}

// customBlank reports whether a value holds nothing but nulls and empty things.
func customBlank(value any) bool {
	switch v := value.(type) {
	case nil:
		return true
	case string:
		return v == ""
	case []any:
		return len(v) == 0
	case map[string]any:
		for _, item := range v {
			if !customBlank(item) {
				return false
			}
		}
		return true
	}
	return false
}

// customReason makes one CamelCase word of the first candidate that is short enough to be a reason.
// Some operators put a whole sentence there.
func customReason(candidates ...string) string {
	const longest = 64
	for _, text := range candidates {
		parts := strings.FieldsFunc(text, func(r rune) bool {
			return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r)
		})
		if len(parts) == 0 || len(parts) > 4 || len(text) > longest {
			continue
		}
		var word strings.Builder
		for _, part := range parts {
			if part == strings.ToUpper(part) {
				part = strings.ToLower(part)
			}
			word.WriteString(strings.ToUpper(part[:1]) + part[1:])
		}
		return word.String()
	}
	return "Reported"
}
