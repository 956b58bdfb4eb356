package expr

import (
	"errors"
	"slices"
	"strings"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/functions"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
	"cel.dev/cel-go/interpreter"
)

// maxBytes bounds what one call builds or gives. CEL charges for a call only after it has returned.
const maxBytes = 10 * costLimit

var errOverLimit = errors.New("the expression went over its cost limit; loop over less, or nest fewer loops")

// work estimates, for the string functions that can outgrow their arguments, the bytes that a call would handle.
var work = map[string]func(args []ref.Val) int{
	"replace": func(args []ref.Val) int {
		n := strings.Count(textOf(args[0]), textOf(args[1]))
		if most, ok := args[len(args)-1].(types.Int); ok && most >= 0 {
			n = min(n, int(most))
		}
		return n * len(textOf(args[2]))
	},
	"join":        func(args []ref.Val) int { return sizeOf(args[0], len(textOf(args[len(args)-1])), maxBytes) },
	"format":      func(args []ref.Val) int { return sizeOf(args[1], 0, maxBytes) },
	"indexOf":     searchWork,
	"lastIndexOf": searchWork,
}

func searchWork(args []ref.Val) int { return len(textOf(args[0])) * len(textOf(args[1])) / 20 }

func textOf(value ref.Val) string {
	text, _ := value.(types.String)
	return string(text)
}

// sizeOf is the length of a value written out, with each more for every part. It stops soon after most,
// since a list may hold one large value any number of times.
func sizeOf(value ref.Val, each, most int) int {
	size := 8 + each
	switch v := unwrap(value).(type) {
	case types.String:
		size += len(v)
	case types.Bytes:
		size += len(v)
	case traits.Iterable:
		for it := v.Iterator(); it.HasNext() == types.True && size <= most; {
			item := it.Next()
			size += sizeOf(item, each, most-size)
			if fields, ok := v.(traits.Mapper); ok {
				size += sizeOf(fields.Get(item), each, most-size)
			}
		}
	}
	return size
}

// bounded declares the functions in work again, to refuse a call before it is made.
func bounded(env *cel.Env) (*cel.Env, error) {
	var options []cel.EnvOption
	for name, estimate := range work {
		function := env.Functions()[name]
		bindings, err := function.Bindings()
		if err != nil {
			return nil, err
		}
		for _, overload := range function.OverloadDecls() {
			call := bindings[slices.IndexFunc(bindings, func(b *functions.Overload) bool { return b.Operator == overload.ID() })]
			options = append(options, cel.Function(name, cel.MemberOverload(overload.ID(), overload.ArgTypes(), overload.ResultType(),
				cel.FunctionBinding(func(args ...ref.Val) ref.Val {
					switch {
					case estimate(args) > maxBytes:
						// This is how CEL's own limit ends a run. An error could be swallowed by "||".
						panic(interpreter.EvalCancelledError{Cause: interpreter.CostLimitExceeded, Message: errOverLimit.Error()})
					case len(args) == 1 && call.Unary != nil:
						return call.Unary(args[0])
					case len(args) == 2 && call.Binary != nil:
						return call.Binary(args[0], args[1])
					}
					return call.Function(args...)
				}))))
		}
	}
	return env.Extend(options...)
}
