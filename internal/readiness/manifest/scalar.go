package manifest

import (
	"bytes"
	"encoding/base64"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"
	"k8s.io/apimachinery/pkg/api/resource"
)

// scalarText spells a string, number or bool.
func scalarText(value any) (string, bool) {
	switch value := value.(type) {
	case string:
		return value, true
	case int64:
		return strconv.FormatInt(value, 10), true
	case int:
		return strconv.Itoa(value), true
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64), true
	case bool:
		return strconv.FormatBool(value), true
	}
	return "", false
}

// isZero reports whether a value is null, empty, 0 or false.
func isZero(value any) bool {
	switch value := value.(type) {
	case map[string]any:
		return len(value) == 0
	case []any:
		return len(value) == 0
	}
	return value == nil || value == "" || value == false || value == int64(0) || value == 0 || value == 0.0
}

// equalScalars reports whether live is how the API would store desired.
func equalScalars(s *shape, desired, live any) bool {
	if desired == (anyValue{}) {
		return live != nil
	}
	want, ok := scalarText(desired)
	got, isScalar := scalarText(live)
	if !ok || !isScalar {
		return false
	}
	if want == got {
		_, wantBool := desired.(bool)
		_, gotBool := live.(bool)
		return wantBool == gotBool || s.form == formString
	}
	switch s.form {
	case formQuantity:
		return equalQuantities(want, got)
	case formBytes:
		a, okA := decodeBase64(want)
		b, okB := decodeBase64(got)
		return okA && okB && equalText(string(a), string(b))
	case formFloat:
		a, errA := strconv.ParseFloat(want, 64)
		b, errB := strconv.ParseFloat(got, 64)
		return errA == nil && errB == nil && a == b
	case formTime:
		a, errA := time.Parse(time.RFC3339, want)
		b, errB := time.Parse(time.RFC3339, got)
		return errA == nil && errB == nil && a.Unix() == b.Unix()
	case formUnknown:
		// An operator that writes an object back turns 2160h into 2160h0m0s.
		if duration, err := time.ParseDuration(want); err == nil && want != "0" && duration.String() == got {
			return true
		}
	}
	return equalText(want, got)
}

// equalText allows for Terraform, which composes the accents of every string
// that it passes on (Unicode NFC), where kubectl sends the file as it is.
func equalText(desired, live string) bool {
	if desired == live {
		return true
	}
	return !norm.NFC.IsNormalString(live) && desired == norm.NFC.String(live)
}

// Comparing 1e999999999 would build a number with that many digits.
var hugeExponent = regexp.MustCompile(`[eE][-+]?\d{3}`)

func equalQuantities(desired, live string) bool {
	if len(desired) > 64 || len(live) > 64 || hugeExponent.MatchString(desired) || hugeExponent.MatchString(live) {
		return false
	}
	want, errWant := resource.ParseQuantity(strings.TrimSpace(desired))
	got, errGot := resource.ParseQuantity(strings.TrimSpace(live))
	if errWant != nil || errGot != nil {
		return false
	}
	if want.Cmp(got) == 0 {
		return true
	}
	// The server rounds requests and limits up to a thousandth.
	want.RoundUp(resource.Milli)
	return want.Cmp(got) == 0
}

func decodeBase64(text string) ([]byte, bool) {
	data, err := base64.StdEncoding.DecodeString(text)
	return data, err == nil
}

// isPlaceholderBundle reports whether a caBundle only holds the place for an
// injector: it is blank, or is no certificate where the live one is.
func isPlaceholderBundle(desired, live any) bool {
	want, isText := desired.(string)
	got, _ := live.(string)
	data, ok := decodeBase64(want)
	if ok && len(bytes.TrimSpace(data)) == 0 {
		return isText
	}
	injected, _ := decodeBase64(got)
	pem := []byte("-----BEGIN")
	return isText && ok && !bytes.Contains(data, pem) && bytes.Contains(injected, pem)
}

// equalJSON compares two values whole.
func equalJSON(desired, live any) bool {
	switch desired := desired.(type) {
	case nil:
		return live == nil
	case map[string]any:
		fields, ok := live.(map[string]any)
		return ok && maps.EqualFunc(desired, fields, equalJSON)
	case []any:
		entries, ok := live.([]any)
		return ok && slices.EqualFunc(desired, entries, equalJSON)
	}
	return equalScalars(&shape{form: formJSON}, desired, live)
}
