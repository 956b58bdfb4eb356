package catalog_test

import (
	"fmt"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"terraform-provider-k8s/internal/readiness/catalog"
	"terraform-provider-k8s/internal/readiness/checks"
	"terraform-provider-k8s/internal/readiness/status"
	"terraform-provider-k8s/internal/readiness/status/statustest"
)

func parse(t *testing.T, texts ...string) catalog.Files {
	var files catalog.Files
	for i, text := range texts {
		file, err := catalog.Parse(fmt.Sprintf("rules[%d]", i), text)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	return files
}

func TestABadRuleIsRefusedWithItsLineAndKey(t *testing.T) {
	const head = "group: example.com\nstates:\n"
	for text, want := range map[string]string{
		head + "- state: ready\n  whne: a":                       `line 4: unknown key "whne"`,
		head + "- state: redy":                                   `line 3: state is "redy"`,
		head + "- state: ready\n  when: status.a ==":             "line 4: when is not a valid expression",
		head + "- state: ready\n  when: \"'text'\"":              "line 4: when",
		head + "- state: ready\n  when:":                         "line 4: when has no value",
		head + "- state: ready\n  longWindow: true":              "line 4: longWindow is only for the state failing",
		head + "- state: ready\n- state: failed":                 "line 4: this entry of states is never reached",
		head + "- state: ready\n" + head + "- state: ready":      "line 4: the key group appears twice",
		head + "- state: ready\n---\n" + head + "- state: ready": "two rules are for every kind",
		"states: [{state: ready}]":                               "needs the key group",
		"group: example.com/v1\nstates: [{state: ready}]":        `line 1: group "example.com/v1" is not an API group`,
		"group: [":                         "not valid YAML",
		head + "\t- state: ready":          "Indent with spaces",
		"# nothing":                        "no rule",
		"#" + strings.Repeat(" ", 256<<10): "256 KiB",
		head + strings.Repeat("- {state: failing, when: a}\n", 1001): "more than 1000 expressions",
	} {
		if _, err := catalog.Parse("rules[0]", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q: got %v, want %q", text, err, want)
		}
	}
}

func TestTheMostSpecificRuleAppliesInAnyOrder(t *testing.T) {
	rules := []string{
		`{group: "*.com", states: [{state: ready}]}`,
		`{group: "*.example.com", states: [{state: ready}]}`,
		`{group: shop.example.com, states: [{state: ready}]}`,
		`{group: "*.example.com", kinds: ["*Template"], states: [{state: ready}]}`,
		`{group: "*.example.com", kinds: [Ledger, LedgerTemplate], states: [{state: ready}]}`,
	}
	for shift := range rules {
		rotated := append(rules[shift:len(rules):len(rules)], rules[:shift]...)
		files := parse(t, strings.Join(rotated, "\n---\n"))
		for kind, want := range map[string]int{
			"Till.example.com": 0, "Till.bank.example.com": 1, "Till.shop.example.com": 2,
			"TillTemplate.shop.example.com": 3, "Ledger.shop.example.com": 4, "LedgerTemplate.shop.example.com": 4,
		} {
			position := (want - shift + len(rules)) % len(rules)
			if got := files.Lookup(schema.ParseGroupKind(kind)); got != files[0].Rules[position] {
				t.Errorf("%s gets %s, want %s", kind, got.Origin, rules[want])
			}
		}
	}
}

func TestUsersRulesComeBeforeTheCatalogAndALaterTextWins(t *testing.T) {
	obj := statustest.CustomObject(t, "Certificate.cert-manager.io", `status: {conditions: [{type: Ready, status: "True"}]}`)
	files := parse(t, `{group: cert-manager.io, kinds: [Certificate], states: [{state: failed}]}`, `{group: "*.io", states: [{state: suspended}]}`)
	for count, want := range []struct {
		state status.State
		rule  string
	}{{status.Ready, "catalog/cert-manager, line "}, {status.Failed, "rules[0], line 1"}, {status.Suspended, "rules[1], line 1"}} {
		if got := checks.EvaluateOffline(obj, files[:count]); got.State != want.state || !strings.HasPrefix(got.Rule, want.rule) {
			t.Errorf("with %d texts: %+v", count, got)
		}
	}
}

func TestConditionIsEmptyUnlessItIsAboutThePresentGeneration(t *testing.T) {
	files := parse(t, `{group: example.com, states: [{state: ready, when: "condition('Licensed').status == 'True' && condition('Licensed').reason == ''"}]}`)
	for conditions, want := range map[string]status.State{
		`{type: Licensed, status: "True"}`:                        status.Ready,
		`{type: Licensed, status: "True", observedGeneration: 2}`: status.Ready,
		`{type: Licensed, status: "True", observedGeneration: 1}`: status.Progressing,
		`{type: Other, status: "True"}`:                           status.Progressing,
	} {
		obj := statustest.CustomObject(t, "Ledger.example.com", "status: {conditions: ["+conditions+"]}")
		obj.SetGeneration(2)
		if got := checks.EvaluateOffline(obj, files); got.State != want {
			t.Errorf("%s: %+v", conditions, got)
		}
	}
}

func TestACostlyRuleIsCutOff(t *testing.T) {
	nested := strings.Repeat("[0,1,2,3,4,5,6,7,8,9].all(x, ", 8) + "true" + strings.Repeat(")", 8)
	files := parse(t, `{group: example.com, states: [{state: ready, when: "`+nested+`"}]}`)
	got := checks.EvaluateOffline(statustest.CustomObject(t, "Ledger.example.com", "status: {a: 1}"), files)
	if got.State != status.Failing || !strings.Contains(got.Message, "line 1") {
		t.Errorf("%+v", got)
	}
}
