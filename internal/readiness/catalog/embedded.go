package catalog

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

//go:embed */rules.yaml
var embedded embed.FS

// The catalog does no work until a custom kind is met. It then reads the group lines of its files,
// decodes the files that name that group, and compiles the one rule that applies.

// project is one embedded file.
type project struct {
	groups []string
	rules  func() []*Rule
}

var groupLine = regexp.MustCompile(`\ngroup: ["']?([^"'\s]+)`)

var projects = sync.OnceValue(indexProjects)

func indexProjects() []project {
	var all []project
	for _, name := range Projects() {
		text := ProjectText(name)
		p := project{rules: sync.OnceValue(func() []*Rule {
			rules, err := decode("catalog/"+name, text)
			mustBeValid(name, err)
			return rules
		})}
		for _, match := range groupLine.FindAllStringSubmatch("\n"+text, -1) {
			p.groups = append(p.groups, match[1])
		}
		all = append(all, p)
	}
	return all
}

// lookups holds the rule of each kind that has been met, and compiled the rules that have been compiled.
var (
	mu       sync.Mutex
	lookups  = map[schema.GroupKind]*Rule{}
	compiled = map[*Rule]bool{}
)

// Lookup returns the catalog's rule for a kind, or nil.
func Lookup(kind schema.GroupKind) *Rule {
	mu.Lock()
	defer mu.Unlock()
	if rule, known := lookups[kind]; known {
		return rule
	}
	rule := mostSpecific(rulesOfGroup(projects(), kind.Group), kind)
	if rule != nil && !compiled[rule] {
		mustBeValid(rule.Origin, rule.compile())
		compiled[rule] = true
	}
	lookups[kind] = rule
	return rule
}

func rulesOfGroup(all []project, group string) []*Rule {
	var rules []*Rule
	for _, p := range all {
		for _, pattern := range p.groups {
			if matchLength(pattern, group) > 0 {
				rules = append(rules, p.rules()...)
				break
			}
		}
	}
	return rules
}

// Projects lists the names of the catalog's projects, in order.
func Projects() []string {
	files, _ := fs.Glob(embedded, "*/rules.yaml") // the pattern is well formed
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = path.Dir(file)
	}
	return names
}

// ProjectText returns a project's rules.yaml.
func ProjectText(name string) string {
	data, err := embedded.ReadFile(name + "/rules.yaml")
	mustBeValid(name, err)
	return string(data)
}

// mustBeValid panics on a fault in the embedded files, all of which a test compiles.
func mustBeValid(where string, err error) {
	if err != nil {
		panic(fmt.Sprintf("the rule catalog is broken at %s: %v", where, err))
	}
}
