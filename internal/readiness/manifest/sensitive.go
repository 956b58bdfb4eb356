package manifest

import (
	"encoding/base64"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Values says which values of a difference are shown. Terraform never tells a provider what is
// sensitive, so the zero value acts as ValuesAuto.
type Values string

// The values of Values.
const (
	// ValuesAuto hides every environment value, and any whose key, flag or URL says that it is a credential.
	ValuesAuto Values = "auto"
	ValuesNone Values = "none"
	// ValuesAll hides a Secret's alone.
	ValuesAll Values = "all"
)

const credentialWords = `passw|passphrase|pwd|secret|token|credential|(api|access|private|account|license|encryption|signing|master|client)[-_.]?key|` +
	`authorization|cookie|connection[-_.]?string|webhook[-_.]?url|(\b|_)(pass|auth|dsn|salt|sig|jwt|pin)(\b|_)|[-_.]key\b`

var (
	credentialKey = regexp.MustCompile(`(?i:` + credentialWords + `)|[a-z](Key|Pass|Auth)$`)
	// A reference to a credential is not one.
	referenceKey = regexp.MustCompile(`(Name|Refs?|PullSecrets)$|^valueFrom$`)
	// An environment is a list or map by such a name, or a ConfigMap's keys in capitals.
	environmentKey = regexp.MustCompile(`(^e|E)nv(s|Vars?|ironment(Variables)?)?$|^[A-Z][A-Z0-9_]+$`)
	credentialFlag = regexp.MustCompile(`(?i)^--?[\w.-]*?(` + credentialWords + `)[\w.-]*$`)
	// A setting or flag within text, a URL with a user, a header, or a key.
	credentialText = regexp.MustCompile(`(?i)(` + credentialWords + `)[\w.-]*["']?[ \t]*[=:]|(^|\s)--?[\w.-]*?(` + credentialWords + `)[\w.-]*\s|` +
		`://[^/\s]*@|://\w*:\S*@|\w:\S+@tcp\(|\bbearer\s+\S|PRIVATE KEY|hooks\.slack\.com/|/api/webhooks/`)
)

// guarded reports whether the values under a key are hidden, given whether those beside it are.
func guarded(key string, outer bool) bool {
	switch roleOfKey(key) {
	case referenceRole:
		return false
	case sensitiveRole:
		return true
	}
	return outer
}

// keyRole is what a key's spelling says of the values under it.
type keyRole uint8

const (
	neutralRole keyRole = iota
	referenceRole
	sensitiveRole
)

// keyRoles holds the role of each key that has been met. The patterns are slow, and every verdict quotes the same few keys.
var keyRoles sync.Map

func roleOfKey(key string) keyRole {
	if role, found := keyRoles.Load(key); found {
		return role.(keyRole)
	}
	role := neutralRole
	switch {
	case referenceKey.MatchString(key):
		role = referenceRole
	case credentialKey.MatchString(key), environmentKey.MatchString(key):
		role = sensitiveRole
	}
	keyRoles.Store(key, role)
	return role
}

// holdsCredential spares a single word or number the pattern, each of whose forms has one of these characters.
func holdsCredential(text string) bool {
	return strings.ContainsAny(text, "=:/ \t\n\f\r") && credentialText.MatchString(text)
}

// namesCredential reports whether a list's entry is such as {name: password, value: ...}.
func namesCredential(entry any) bool {
	name, _ := dig(entry, "name").(string)
	return dig(entry, "value") != nil && guarded(name, false)
}

func isCredentialFlag(value any) bool {
	text, _ := value.(string)
	return credentialFlag.MatchString(text)
}

// redact returns a value with each sensitive scalar replaced by what hide makes of it. all says that
// its place makes every one sensitive.
func redact(value any, all bool, hide func(text string) any) any {
	switch value := value.(type) {
	case map[string]any:
		all = all || namesCredential(value)
		fields := make(map[string]any, len(value))
		for key, field := range value {
			fields[key] = redact(field, guarded(key, all) && (key != "name" || len(value) == 1), hide)
		}
		return fields
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			followsFlag := i > 0 && isCredentialFlag(value[i-1])
			items[i] = redact(item, all || followsFlag, hide)
		}
		return items
	case nil, bool:
		return value
	}
	if text, _ := scalarText(value); all || holdsCredential(text) {
		return hide(text)
	}
	return value
}

// Redact hides what ValuesAuto does of the value under a chain of keys, and reports whether there was any.
func Redact(keys []string, value any) (_ any, changed bool) {
	all := false
	for _, key := range keys {
		all = guarded(key, all)
	}
	value = redact(value, all, func(string) any { changed = true; return hidden })
	return value, changed || all
}

// shown spells the two sides of a finding, as far as they may be shown.
func (c *comparison) shown(f finding) (desired, live string) {
	// All of a Secret is hidden but its labels and type: tools copy its data into annotations.
	isPublic := f.at.under("metadata", "labels") || f.at.under("type") || f.at.under("immutable")
	isOfSecret := c.secret && !isPublic
	isLastApplied := f.at[len(f.at)-1].key == lastApplied
	if isOfSecret || isLastApplied || c.Values == ValuesNone {
		return mask(f.desired), mask(f.live)
	}
	if c.Values == ValuesAll {
		return show(f.desired, f.live)
	}
	all := f.afterFlag
	for _, s := range f.at {
		all = guarded(s.key, all) || namesCredential(s.entry)
	}
	found := false
	hide := func(string) any {
		found = true
		return hidden
	}
	desiredValue := redact(f.desired, all, hide)
	liveValue := redact(f.live, all, hide)
	// If one side is hidden as a whole, so is the other, which would tell much of it.
	if found && (desiredValue == hidden || liveValue == hidden) {
		return mask(desiredValue), mask(liveValue)
	}
	return show(desiredValue, liveValue)
}

// Scrub masks an object's sensitive values in words from the cluster, which may quote what it was sent.
func Scrub(words string, object *unstructured.Unstructured) string {
	var forms []string
	note := func(least int) func(string) any {
		return func(text string) any {
			decoded, _ := decodeBase64(text) // what does not decode is masked as it is
			escaped := strings.Trim(strconv.Quote(text), `"`)
			encoded := base64.StdEncoding.EncodeToString([]byte(text))
			for _, form := range []string{text, escaped, encoded, string(decoded)} {
				if len(form) >= least && len(text) >= least {
					forms = append(forms, form)
				}
			}
			return nil
		}
	}
	if isSecret(object) {
		redact([]any{valuesOf(object.Object["data"]), valuesOf(object.Object["stringData"])}, true, note(4))
	} else {
		redact(object.Object, false, note(6)) // shorter ones, such as "true", would mask the server's own words
	}
	// The longest form goes first, since it may hold another.
	slices.SortFunc(forms, func(a, b string) int { return len(b) - len(a) })
	for _, form := range forms {
		words = strings.ReplaceAll(words, form, hidden)
	}
	return words
}

func valuesOf(value any) []any {
	fields, _ := value.(map[string]any)
	return slices.Collect(maps.Values(fields))
}
