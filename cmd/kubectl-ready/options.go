package main

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/pflag"

	"terraform-provider-k8s/internal/defaults"
)

const outputJSON = "json"

// options are the command line.
type options struct {
	// resources are the arguments that are not flags.
	resources     []string
	selector      string
	fieldSelector string
	allNamespaces bool
	filenames     []string
	helmRelease   string

	timeout     time.Duration
	errorWindow time.Duration
	once        bool
	ruleFiles   []string
	output      string
	version     bool

	namespace  string
	context    string
	kubeconfig string
}

func newFlags(o *options) *pflag.FlagSet {
	flags := pflag.NewFlagSet("kubectl ready", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.SortFlags = false
	flags.StringVarP(&o.selector, "selector", "l", "", "Wait for the objects of KIND that match this label `selector`")
	flags.StringVar(&o.fieldSelector, "field-selector", "", "Wait for the objects of KIND that match this field `selector`")
	flags.BoolVarP(&o.allNamespaces, "all-namespaces", "A", false, "Select objects of KIND from every namespace")
	flags.StringArrayVarP(&o.filenames, "filename", "f", nil, "Wait for the objects in this `file` or directory, or - for standard input")
	flags.StringVar(&o.helmRelease, "helm-release", "", "Wait for the Helm release of this `name`, and its objects")
	flags.DurationVar(&o.timeout, "timeout", defaults.Timeout, "How long to wait")
	flags.DurationVar(&o.errorWindow, "error-window", defaults.ErrorWindow, "How long a failure that might heal must last to count")
	flags.BoolVar(&o.once, "once", false, fmt.Sprintf("Look once and do not wait. The timeout is then %s", defaults.LookTimeout))
	flags.StringArrayVar(&o.ruleFiles, "rules", nil, "Read readiness rules from this `file`. If repeated, a later file wins")
	flags.StringVarP(&o.output, "output", "o", "", "Print the result in this `format`: json")
	flags.StringVarP(&o.namespace, "namespace", "n", "", "The `namespace`, in place of the context's")
	flags.StringVar(&o.context, "context", "", "The `name` of the kubeconfig context to use")
	flags.StringVar(&o.kubeconfig, "kubeconfig", "", "The kubeconfig `file` to use")
	flags.BoolVar(&o.version, "version", false, "Print the version")
	return flags
}

func help() string {
	return `Wait until Kubernetes objects are ready, and say why if they are not.

Usage:
  kubectl ready KIND/NAME... [flags]
  kubectl ready KIND [NAME... | -l SELECTOR] [-A] [flags]
  kubectl ready -f FILE [flags]
  kubectl ready --helm-release NAME [flags]

Examples:
  # Wait for a rollout and a certificate
  kubectl ready deploy/web certificate/tls

  # Wait until a manifest has been applied, and each object in it is ready
  kubectl apply -f shop.yaml && kubectl ready -f shop.yaml

  # See why a Helm release failed, with the log of its hook
  kubectl ready --helm-release shop -n shop

  # Try a rule on a live object
  kubectl ready ledger/main --rules rules.yaml --once

  # Check the Deployments of one team in every namespace, for a script
  kubectl ready deploy -l team=shop -A --once -o json

Flags:
` + newFlags(&options{}).FlagUsages() + `
Progress goes to standard error, and the result to standard output.
The exit code is 0 if everything is ready, 1 if not, and 2 for bad usage.
`
}

// parseOptions returns pflag.ErrHelp if help was asked for.
func parseOptions(args []string) (options, error) {
	var o options
	flags := newFlags(&o)
	if err := flags.Parse(args); err != nil {
		return o, err
	}
	o.resources = flags.Args()
	if o.once && !flags.Changed("timeout") {
		o.timeout = defaults.LookTimeout
	}
	// An unset shell variable must not widen the wait, or send it to another cluster.
	for _, name := range []string{"selector", "field-selector", "helm-release", "namespace", "context", "kubeconfig"} {
		if flags.Changed(name) && flags.Lookup(name).Value.String() == "" {
			return o, fmt.Errorf("--%s is empty", name)
		}
	}
	if o.version {
		return o, nil
	}
	return o, o.validate()
}

func (o options) validate() error {
	sources := 0
	for _, given := range []bool{len(o.resources) > 0, len(o.filenames) > 0, o.helmRelease != ""} {
		if given {
			sources++
		}
	}
	switch {
	case sources == 0:
		return errors.New("say what to wait for: KIND/NAME, KIND, -f or --helm-release")
	case sources > 1:
		return errors.New("give only one of KIND/NAME, -f and --helm-release")
	case o.selects() && len(o.resources) == 0:
		return errors.New("-l, --field-selector and -A need a KIND")
	case o.timeout <= 0:
		return errors.New("--timeout must be more than zero; to look without waiting, use --once")
	case o.errorWindow < 0:
		return errors.New("--error-window cannot be negative")
	case o.output != "" && o.output != outputJSON:
		return fmt.Errorf("%q is not an output format; the only one is json", o.output)
	}
	return nil
}

// selects reports whether any flag selects among the objects of a kind.
func (o options) selects() bool {
	return o.selector != "" || o.fieldSelector != "" || o.allNamespaces
}
