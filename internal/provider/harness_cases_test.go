package provider

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"sigs.k8s.io/yaml"

	"terraform-provider-k8s/internal/acctest"
)

// gateCases are k8s_wait_ready resources, by name, that share one apply: starting Terraform costs
// far more than a gate does.
type gateCases map[string]struct {
	arguments string
	want      wantVerdict
}

func (cases gateCases) config() string {
	var config strings.Builder
	for _, name := range slices.Sorted(maps.Keys(cases)) {
		config.WriteString(readyGate(name, cases[name].arguments))
	}
	return config.String()
}

func (cases gateCases) check(o gateOutcome) gateOutcome {
	for _, name := range slices.Sorted(maps.Keys(cases)) {
		o.dir.t.Run(name, func(t *testing.T) { o.checkIn(t, name, cases[name].want) })
	}
	return o
}

func (cases gateCases) run(t *testing.T, c *acctest.Cluster) gateOutcome {
	t.Helper()
	return cases.check(newGateDir(t, c, cases.config()).apply())
}

// amended merges YAML into a workload's document, with lists matched by key as kubectl patch does.
func amended(t *testing.T, document, patch string) string {
	t.Helper()
	original, err1 := yaml.YAMLToJSON([]byte(document))
	change, err2 := yaml.YAMLToJSON([]byte(patch))
	merged, err3 := strategicpatch.StrategicMergePatch(original, change, appsv1.Deployment{})
	text, err4 := yaml.JSONToYAML(merged)
	if err := errors.Join(err1, err2, err3, err4); err != nil {
		t.Fatal(err)
	}
	return "---\n" + string(text)
}

func withPodSpec(t *testing.T, document, spec string) string {
	t.Helper()
	return amended(t, document, "spec: {template: {spec: "+spec+"}}")
}

// configMapYAML returns a ConfigMap with these entries, and with any further metadata.
func configMapYAML(name, data string, metadata ...string) string {
	return fmt.Sprintf("---\napiVersion: v1\nkind: ConfigMap\nmetadata: {%s}\ndata: {%s}\n",
		strings.Join(append([]string{"name: " + name}, metadata...), ", "), data)
}

// defineKind installs a namespaced kind that takes any fields and has a status subresource.
func defineKind(c *acctest.Cluster, group, kind string, shortNames ...string) {
	plural := strings.ToLower(kind) + "s"
	c.DeleteAfterTest("crd/" + plural + "." + group)
	c.Apply(fmt.Sprintf(`
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: %[1]s.%[2]s}
spec:
  group: %[2]s
  scope: Namespaced
  names: {kind: %[3]s, plural: %[1]s, shortNames: [%[4]s]}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec: {type: object, properties: {size: {type: integer, maximum: 10}}}
            status: {type: object, x-kubernetes-preserve-unknown-fields: true}
`, plural, group, kind, strings.Join(shortNames, ", ")))
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(200 * time.Millisecond) {
		if _, err := c.TryKubectl("get", plural+"."+group); err == nil {
			return
		}
	}
	c.Kubectl("get", plural+"."+group)
}

// widgetYAML returns an object of the kind Widget in the test's group, with any further metadata.
func widgetYAML(c *acctest.Cluster, name string, metadata ...string) string {
	return fmt.Sprintf("---\napiVersion: %s/v1\nkind: Widget\nmetadata: {%s}\nspec: {size: 1}\n",
		c.Group(), strings.Join(append([]string{"name: " + name}, metadata...), ", "))
}

func widgetRef(c *acctest.Cluster, name string) string { return "widgets." + c.Group() + "/" + name }

func widgetNamed(name string, lines ...string) string {
	return objectNamed("widgets.$GROUP", name, lines...)
}

const readyCondition = `conditions: [{type: Ready, status: "True"}]`

// awaitKubectl returns once kubectl prints each of the texts.
func awaitKubectl(t *testing.T, c *acctest.Cluster, command string, texts ...string) {
	t.Helper()
	acctest.Eventually(t, 3*time.Minute, func() error {
		out, err := c.TryKubectl(strings.Fields(command)...)
		for _, text := range texts {
			if err == nil && !strings.Contains(out, text) {
				err = fmt.Errorf("kubectl %s does not print %q:\n%s", command, text, out)
			}
		}
		return err
	})
}
