package provider

import (
	"fmt"
	"reflect"
	"testing"

	"terraform-provider-k8s/internal/readiness/manifest"
)

func TestDiffTakesEachSpellingOfAKindThatAGateDoes(t *testing.T) {
	const deployment = "---\n{apiVersion: apps/v1, kind: %s, metadata: {name: web}, spec: {replicas: %d, paused: %s}}\n"
	diff := func(t *testing.T, desired, live string) []manifest.Difference {
		want, err := parseAny(desired)
		if err != nil {
			t.Fatal(err)
		}
		got, err := parseAny(live)
		if err != nil {
			t.Fatal(err)
		}
		return compareAll(want, got)
	}
	// The API omits paused: false, which only the Deployment's type shows.
	live := fmt.Sprintf(deployment, "Deployment", 1, "null")
	for name, live := range map[string]string{"alone": live, "among_others": live + configMapYAML("a", ""), "absent": configMapYAML("a", "")} {
		want := diff(t, fmt.Sprintf(deployment, "Deployment", 2, "false"), live)
		for _, kind := range []string{"DEPLOYMENT", "deployment", "deploy"} {
			t.Run(name+"/"+kind, func(t *testing.T) {
				if got := diff(t, fmt.Sprintf(deployment, kind, 2, "false"), live); len(got) != 1 || !reflect.DeepEqual(got, want) {
					t.Errorf("got %+v, want %+v", got, want)
				}
			})
		}
	}
}
