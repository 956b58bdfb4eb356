package manifest

import (
	"encoding/base64"
	"encoding/json"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"terraform-provider-k8s/internal/readiness/display"
)

const (
	// minMasked spares values such as "true" and "admin", which would garble ordinary words.
	minMasked = 6
	// minMaskedLine is for one line of a longer value, such as a key or a configuration file.
	minMaskedLine = 16
)

// Masker hides credentials in text from the cluster: logs, events, conditions and answers. It knows
// the values that it was given, and recognises others by their surroundings. It is safe for
// concurrent use, and a nil Masker knows no values.
type Masker struct {
	mu       sync.Mutex
	forms    map[string]bool
	replacer *strings.Replacer
}

// AddObjects adds the values of each Secret, and of each environment variable that is named like a credential.
func (m *Masker) AddObjects(objects []Object) {
	for _, obj := range objects {
		if isSecret(obj.Unstructured) {
			m.addSecret(obj.Object)
		} else {
			m.addEnvironment(obj.Object)
		}
	}
}

func (m *Masker) addSecret(secret map[string]any) {
	for _, value := range valuesOf(secret["data"]) {
		encoded, _ := value.(string)
		if decoded, err := base64.StdEncoding.DecodeString(encoded); err == nil {
			m.Add(string(decoded))
		}
	}
	for _, value := range valuesOf(secret["stringData"]) {
		text, _ := scalarText(value)
		m.Add(text)
	}
}

var podSpecPaths = [][]string{{"spec"}, {"spec", "template", "spec"}, {"spec", "jobTemplate", "spec", "template", "spec"}}

func (m *Masker) addEnvironment(fields map[string]any) {
	for _, path := range podSpecPaths {
		podSpec := dig(fields, path...)
		containers, _ := dig(podSpec, "containers").([]any)
		initContainers, _ := dig(podSpec, "initContainers").([]any)
		for _, container := range slices.Concat(containers, initContainers) {
			variables, _ := dig(container, "env").([]any)
			for _, variable := range variables {
				name, _ := dig(variable, "name").(string)
				if value, isText := dig(variable, "value").(string); isText && credentialName.MatchString(name) {
					m.Add(value)
				}
			}
		}
	}
}

// Add adds values, in each form in which programs print them.
func (m *Masker) Add(values ...string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, value := range values {
		trimmed := strings.TrimSpace(value)
		if len(trimmed) < minMasked {
			continue
		}
		if m.forms == nil {
			m.forms = map[string]bool{}
		}
		quoted := strconv.Quote(trimmed)
		m.forms[trimmed] = true
		m.forms[quoted[1:len(quoted)-1]] = true
		asJSON, _ := json.Marshal(trimmed) // any string can be encoded
		m.forms[string(asJSON[1:len(asJSON)-1])] = true
		m.forms[display.Clean(trimmed)] = true
		m.forms[url.QueryEscape(trimmed)] = true
		m.forms[url.PathEscape(trimmed)] = true
		m.forms[base64.StdEncoding.EncodeToString([]byte(value))] = true
		for line := range strings.Lines(trimmed) {
			if line := strings.TrimSpace(line); len(line) >= minMaskedLine {
				m.forms[line] = true
				m.forms[display.Clean(line)] = true
			}
		}
		// Cleaning may leave too little of a binary value.
		maps.DeleteFunc(m.forms, func(form string, _ bool) bool { return len(form) < minMasked })
		m.replacer = nil
	}
}

// Mask returns a text with its credentials hidden.
func (m *Masker) Mask(text string) string {
	if len(text) < minMasked {
		return text
	}
	return maskCredentials(m.MaskSecrets(text))
}

// MaskSecrets hides only the values that the Masker was given.
func (m *Masker) MaskSecrets(text string) string {
	if replacer := m.currentReplacer(); replacer != nil {
		return m.maskCutValues(replacer.Replace(text))
	}
	return text
}

// maskCutValues hides what is left of a value where a text has been shortened.
func (m *Masker) maskCutValues(text string) string {
	const cut = "..."
	if !strings.Contains(text, cut) {
		return text
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	pieces := strings.Split(text, cut)
	for i, piece := range pieces {
		followsCut := i > 0
		precedesCut := i < len(pieces)-1
		// head and tail are how many bytes to hide at each end of the piece.
		var head, tail int
		for form := range m.forms {
			if followsCut {
				head = max(head, overlap(form, piece))
			}
			if precedesCut {
				tail = max(tail, overlap(piece, form))
			}
			if followsCut && precedesCut && len(piece) >= minMasked && strings.Contains(form, piece) {
				head = len(piece)
			}
		}
		if tail > 0 {
			piece = piece[:max(head, len(piece)-tail)] + hidden
		}
		if head > 0 {
			piece = hidden + piece[head:]
		}
		pieces[i] = piece
	}
	return strings.Join(pieces, cut)
}

// overlap returns the length of the longest end of a that is also the start of b, or 0 if that is
// too short to tell anything.
func overlap(a, b string) int {
	const least = 4
	for n := min(len(a), len(b)); n >= least; n-- {
		if strings.HasSuffix(a, b[:n]) {
			return n
		}
	}
	return 0
}

func (m *Masker) currentReplacer() *strings.Replacer {
	if m == nil {
		return nil
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.replacer != nil || len(m.forms) == 0 {
		return m.replacer
	}
	// The longest form goes first, since it may hold another.
	var pairs []string
	for _, form := range slices.SortedFunc(maps.Keys(m.forms), func(a, b string) int { return len(b) - len(a) }) {
		pairs = append(pairs, form, hidden)
	}
	m.replacer = strings.NewReplacer(pairs...)
	return m.replacer
}

// In running text, a name counts only if it ends in one of these. So secretName=db is left alone.
const (
	passwordWords = `passw(?:or)?d|passphrase|pwd|(?:api|access|private|account|license|encryption|signing|master|client|secret)[-_.]?key`
	tokenWords    = `secret|token|credentials?|cookie|connection[-_.]?string|(?:\b|_)(?:pass|auth|dsn|salt|sig|jwt)`
	anyWords      = `(?i:` + passwordWords + `|` + tokenWords + `)`

	quotedValue = `"[^"\n]{6,}"|'[^'\n]{6,}'`
	bareValue   = `[^\s"'&;,(){}\[\]][^\s"'&;,]{5,}`
)

var credentialName = regexp.MustCompile(anyWords + `$`)

// Each pattern's first group is kept, and its second is hidden. A colon is ordinary punctuation in
// errors, as in "cannot read secret: not found", so after one only the surer forms count.
var credentialPatterns = []*regexp.Regexp{
	regexp.MustCompile(`(-----BEGIN [A-Z ]*PRIVATE KEY-----\s*)([A-Za-z0-9+/=\s\\]{16,})`),
	regexp.MustCompile(`(://[^/\s:@]*:)([^/\s]+)@`),
	regexp.MustCompile(`(\b\w+:)([^\s:]+)@tcp\(`),
	regexp.MustCompile(`(hooks\.slack\.com/|/api/webhooks/)([\w/-]+)`),
	regexp.MustCompile(`(?i)(\bauthorization["']?\s*[=:]\s*["'\[]*(?:basic|bearer|token)\s+)([\w.~+/=-]{6,})`),
	regexp.MustCompile(`(?i)(\bbearer\s+)([\w.~+/=-]{16,})`),
	regexp.MustCompile(`(` + anyWords + `=)(` + quotedValue + `|` + bareValue + `)`),
	regexp.MustCompile(`((?:^|\s)--[\w.-]*` + anyWords + ` )(` + bareValue + `)`),
	regexp.MustCompile(`(` + anyWords + `["']: ?)(` + quotedValue + `)`),
	regexp.MustCompile(`(?m)((?i:` + passwordWords + `) ?[=:] ?)(` + quotedValue + `|` + bareValue + `$)`),
	regexp.MustCompile(`(` + anyWords + ` ?[=:] ?)([A-Za-z]*\d[\w.+/=-]{7,}|[A-Za-z]{6,}\d[\w.+/=-]*|\w+_\w*\d\w{6,})`),
}

// credentialHints spare most texts the patterns. Every match of a pattern holds one of them.
var credentialHints = []string{
	"pass", "pwd", "key", "secret", "token", "credential", "cookie", "connection", "auth", "dsn", "salt", "sig", "jwt",
	"@", "bearer", "hooks",
}

func maskCredentials(text string) string {
	lower := strings.ToLower(text)
	if !slices.ContainsFunc(credentialHints, func(hint string) bool { return strings.Contains(lower, hint) }) {
		return text
	}
	for _, pattern := range credentialPatterns {
		for _, match := range slices.Backward(pattern.FindAllStringSubmatchIndex(text, -1)) {
			start, end := match[4], match[5]
			text = text[:start] + hidden + text[end:]
		}
	}
	return text
}
