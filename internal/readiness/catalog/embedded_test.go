package catalog

import (
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

func TestTheIndexOfGroupsMissesNoRule(t *testing.T) {
	for _, p := range indexProjects() {
		for _, rule := range p.rules() {
			if !slices.Contains(p.groups, rule.Group) {
				t.Errorf(`%s: start a line with "group: "`, rule.Origin)
			}
		}
	}
}

// BenchmarkLoad shows what loading lazily saves. Start-up pays for none of it: a process pays for
// "first kind" when it meets a custom kind, and never for "whole catalog".
func BenchmarkLoad(b *testing.B) {
	b.Run("first kind", func(b *testing.B) {
		kind := schema.GroupKind{Group: "cert-manager.io", Kind: "Certificate"}
		for b.Loop() {
			if err := mostSpecific(rulesOfGroup(indexProjects(), kind.Group), kind).compile(); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("whole catalog", func(b *testing.B) {
		for b.Loop() {
			for _, name := range Projects() {
				if _, err := Parse(name, ProjectText(name)); err != nil {
					b.Fatal(err)
				}
			}
		}
	})
}
