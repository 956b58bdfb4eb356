package provider

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"k8s.io/apimachinery/pkg/util/validation"

	"terraform-provider-k8s/internal/readiness/display"
)

// reader turns configuration into the engine's types, and reports what is wrong at the argument. It
// skips unknown values, so validate, plan and apply all run the same checks on what each can see.
type reader struct {
	ctx   context.Context
	diags *diag.Diagnostics
}

// refuse reports an error at an argument.
func (r reader) refuse(at path.Path, format string, args ...any) {
	name := "argument"
	for _, step := range at.Steps() {
		if attribute, ok := step.(path.PathStepAttributeName); ok {
			name = string(attribute)
		}
	}
	r.diags.AddAttributeError(at, "Invalid "+name, sentence(display.Clean(fmt.Sprintf(format, args...))))
}

// sentence gives an error a capital and a full stop. An argument's name at the start keeps its case.
func sentence(text string) string {
	if word, _, _ := strings.Cut(text, " "); !strings.ContainsAny(word, "_.") {
		first, size := utf8.DecodeRuneInString(text)
		text = string(unicode.ToUpper(first)) + text[size:]
	}
	if strings.Contains(text, "\n") || strings.HasSuffix(text, ".") || strings.HasSuffix(text, "?") {
		return text
	}
	return text + "."
}

// known reports whether some values, and all that they hold, are known.
func (r reader) known(values ...attr.Value) bool {
	for _, value := range values {
		raw, err := value.ToTerraformValue(r.ctx)
		if err != nil || !raw.IsFullyKnown() {
			return false
		}
	}
	return true
}

// given reports whether a value is known to be set. An unknown one may turn out to be null.
func given(value attr.Value) bool {
	return !value.IsNull() && !value.IsUnknown()
}

// parse reads a string argument, or gives the zero value if it is not given.
func parse[T any](r reader, at path.Path, value types.String, read func(string) (T, error)) (result T) {
	if !given(value) {
		return result
	}
	result, err := read(value.ValueString())
	if err != nil {
		r.refuse(at, "%v", err)
	}
	return result
}

func parseElement[T any](r reader, at path.Path, element attr.Value, read func(string) (T, error)) T {
	if element.IsNull() {
		r.refuse(at, "it holds a null")
	}
	text, _ := element.(types.String)
	return parse(r, at, text, read)
}

// parseEach reads a list of strings. The result is nil only if the list is not given.
func parseEach[T any](r reader, at path.Path, list types.List, read func(string) (T, error)) []T {
	if !given(list) {
		return nil
	}
	results := []T{}
	for i, element := range list.Elements() {
		results = append(results, parseElement(r, at.AtListIndex(i), element, read))
	}
	return results
}

func parseValues[T any](r reader, at path.Path, values types.Map, read func(string) (T, error)) map[string]T {
	results := map[string]T{}
	elements := values.Elements()
	for _, key := range slices.Sorted(maps.Keys(elements)) {
		results[key] = parseElement(r, at.AtMapKey(key), elements[key], read)
	}
	return results
}

// duration reads a duration that may be zero, with the default if it is not given.
func (r reader) duration(name string, value types.String, fallback time.Duration) time.Duration {
	if !given(value) {
		return fallback
	}
	return parse(r, path.Root(name), value, func(text string) (time.Duration, error) {
		d, err := time.ParseDuration(text)
		if err != nil || d < 0 {
			// Not zero, which would bring a second error for a timeout.
			return time.Second, fmt.Errorf("%q is not a duration; write a number and a unit, such as 30s, 5m or 1h30m", text)
		}
		return d, nil
	})
}

// timeout reads the argument of that name.
func (r reader) timeout(value types.String, fallback time.Duration) time.Duration {
	d := r.duration("timeout", value, fallback)
	if d == 0 {
		r.refuse(path.Root("timeout"), "it must be more than zero, since connecting counts towards it")
	}
	return d
}

func (r reader) namespace(at path.Path, value types.String) string {
	return parse(r, at, value, func(name string) (string, error) {
		if len(validation.IsDNS1123Label(name)) > 0 {
			return name, fmt.Errorf("%q cannot be a namespace, whose name is 1 to 63 lower-case letters, digits and hyphens", name)
		}
		return name, nil
	})
}

// notEmpty refuses the empty string, which would quietly widen or drop what it stands for.
func notEmpty[T any](read func(string) (T, error)) func(string) (T, error) {
	return func(text string) (result T, err error) {
		if strings.TrimSpace(text) == "" {
			return result, errors.New("it is empty; give it a value, or set it to null")
		}
		return read(text)
	}
}

// checked turns a check of a text into a function for parse.
func checked(check func(string) error) func(string) (string, error) {
	return func(text string) (string, error) { return text, check(text) }
}

func asIs(text string) (string, error) { return text, nil }

// stored is a configuration, a plan or a state.
type stored interface {
	Get(ctx context.Context, target any) diag.Diagnostics
}

// load fills in a model, and reports whether diags is still free of errors.
func load(ctx context.Context, from stored, model any, diags *diag.Diagnostics) bool {
	diags.Append(from.Get(ctx, model)...)
	return !diags.HasError()
}

// eachBlock reads the blocks of a list, except those that are not known yet.
func eachBlock[M any](r reader, name string, blocks types.List) iter.Seq2[path.Path, M] {
	return func(yield func(path.Path, M) bool) {
		for i, element := range blocks.Elements() {
			if !given(element) {
				continue
			}
			var m M
			r.diags.Append(tfsdk.ValueAs(r.ctx, element, &m)...)
			if !yield(path.Root(name).AtListIndex(i), m) {
				return
			}
		}
	}
}
