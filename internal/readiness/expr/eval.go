package expr

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/interpreter"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Holds reports whether the expression is true of the object. A missing field, a null or an index
// out of range means "not yet": false, with no error. A type error, a result that is not a bool and
// the cost limit are errors.
func (p *Program) Holds(obj *unstructured.Unstructured) (bool, error) {
	result, ok, err := p.eval(obj)
	if !ok {
		return false, err
	}
	holds, isBool := result.(types.Bool)
	if !isBool {
		return false, fmt.Errorf("the expression gives %s, not true or false", result.Type().TypeName())
	}
	return bool(holds), nil
}

// Value returns a string as it is and any other value as JSON. ok is false while the value is
// missing, null or an empty string. A Secret is refused, since the value would end up in state.
func (p *Program) Value(obj *unstructured.Unstructured) (value string, ok bool, err error) {
	if isSecret(obj) {
		return "", false, errors.New("values are never read out of a Secret")
	}
	result, ok, err := p.eval(obj)
	if !ok {
		return "", false, err
	}
	if sizeOf(result, 0, maxBytes) > maxBytes {
		return "", false, errors.New(overLimit)
	}
	plain, err := toPlain(result)
	if err != nil {
		return "", false, err
	}
	if text, isText := plain.(string); isText {
		return text, text != "", nil
	}
	value, err = toJSON(plain)
	return value, err == nil, err
}

// eval returns ok false and no error for "not yet".
func (p *Program) eval(obj *unstructured.Unstructured) (result ref.Val, ok bool, err error) {
	variables := make(map[string]any, len(p.variables))
	for _, name := range p.variables {
		if value := (path{name}).in(obj.Object); value != nil {
			variables[fieldPrefix+name] = withoutNulls(value)
		}
	}
	result, _, err = p.program.Eval(variables)
	if err != nil {
		return nil, false, p.explainError(obj, err)
	}
	result = unwrap(result)
	return result, result != types.NullValue, nil
}

// absences are how CEL's errors for something missing begin. It exports no types for them.
var absences = []string{"no such key", "no such attribute", "index out of bounds", "index '", "optional.none() dereference"}

// explainError returns nil for an error that only means "not yet".
func (p *Program) explainError(obj *unstructured.Unstructured, err error) error {
	text := err.Error()
	switch {
	case errors.As(err, new(interpreter.EvalCancelledError)):
		return errors.New(overLimit)
	case slices.ContainsFunc(absences, func(start string) bool { return strings.HasPrefix(text, start) }):
		return nil
	case strings.HasPrefix(text, "no such overload") && p.reads.nullItem(obj.Object):
		return nil
	case isSecret(obj):
		// CEL quotes operands in many of its errors, so none of its text may pass.
		return errors.New("the expression could not be evaluated; the cause is withheld, since it may quote the Secret")
	case p.sensitive(obj):
		text = "it could not be evaluated; the cause is withheld, since it may quote a credential"
	case strings.HasPrefix(text, "no such overload"):
		text = "a value has the wrong type for what is done with it"
	}
	if read := p.Explain(obj); read != "" {
		return fmt.Errorf("%s (%s)", clip(text), read)
	}
	return errors.New(clip(text))
}

// withoutNulls makes a null field a missing one. Otherwise `status.phase != "Failed"` would pass on
// a phase that nobody has set.
func withoutNulls(value any) any {
	switch v := value.(type) {
	case map[string]any:
		fields := make(map[string]any, len(v))
		for name, field := range v {
			if field != nil {
				fields[name] = withoutNulls(field)
			}
		}
		return fields
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = withoutNulls(item)
		}
		return items
	}
	return value
}

// unwrap turns an optional into its value, or null.
func unwrap(value ref.Val) ref.Val {
	optional, ok := value.(*types.Optional)
	switch {
	case !ok:
		return value
	case !optional.HasValue():
		return types.NullValue
	}
	return unwrap(optional.GetValue())
}

func isSecret(obj *unstructured.Unstructured) bool {
	return strings.EqualFold(obj.GetKind(), "Secret")
}
