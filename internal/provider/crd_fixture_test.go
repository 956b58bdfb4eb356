package provider

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"terraform-provider-k8s/internal/acctest"
)

const crdAddress = "k8s_crd_established.test"

// crdDoc is a CRD for a test. Its strings are YAML in flow style, to go inside the braces named.
type crdDoc struct {
	group, kind string
	// metadata, names and spec are further entries of those.
	metadata, names, spec string
	// fields are the properties of an object's spec, and versions replaces the one version that has them.
	fields, versions string
}

func (d crdDoc) plural() string { return strings.ToLower(d.kind) + "s" }
func (d crdDoc) name() string   { return d.plural() + "." + d.group }
func (d crdDoc) ref() string    { return "crd/" + d.name() }

func (d crdDoc) String() string {
	return fmt.Sprintf(`---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: %s, %s}
spec: {group: %s, scope: Namespaced, names: {kind: %s, plural: %s, %s}, versions: [%s], %s}
`, d.name(), d.metadata, d.group, d.kind, d.plural(), d.names, cmp.Or(d.versions, crdVersion("v1", true, d.fields)), d.spec)
}

func (d crdDoc) withFields(fields string) crdDoc {
	d.fields = fields
	return d
}

func (d crdDoc) object(name string) string {
	return fmt.Sprintf("{apiVersion: %s/v1, kind: %s, metadata: {name: %s}}\n---\n", d.group, d.kind, name)
}

func crdVersion(name string, storage bool, fields string) string {
	return fmt.Sprintf("{name: %s, served: true, storage: %t, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {%s}}}}}}",
		name, storage, cmp.Or(fields, "size: {type: integer}"))
}

const crdMoreFields = "size: {type: integer}, color: {type: string}"

// newCRD returns a CRD in the test's own group, which is deleted when the test ends.
func newCRD(c *acctest.Cluster, kind string) crdDoc {
	d := crdDoc{group: c.Group(), kind: kind}
	c.DeleteAfterTest(d.ref())
	return d
}

// crdGate is the resource, with these CRDs as its manifest if there are any.
func crdGate(arguments string, docs ...crdDoc) string {
	if len(docs) > 0 {
		var manifest strings.Builder
		for _, d := range docs {
			manifest.WriteString(d.String())
		}
		arguments += "\nmanifest = " + acctest.Quote(manifest.String())
	}
	return "resource \"k8s_crd_established\" \"test\" {\n" + arguments + "\n}\n"
}

// installCRD applies a CRD as another tool would, and returns once it is established.
func installCRD(t *testing.T, c *acctest.Cluster, d crdDoc, flags ...string) {
	t.Helper()
	c.Apply(d.String(), flags...)
	acctest.Eventually(t, time.Minute, func() error {
		_, err := c.TryKubectl("get", d.name())
		return err
	})
}

func crdField(c *acctest.Cluster, d crdDoc, jsonPath string) string {
	return c.Kubectl("get", d.ref(), "--show-managed-fields", "--output=jsonpath={"+jsonPath+"}")
}

func wantCRDValue(t *testing.T, what string, got, want any) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func wantCRDResult(t *testing.T, tf *acctest.Terraform, want any, keys ...string) {
	t.Helper()
	state := tf.State(crdAddress)
	if state == nil {
		t.Fatal("the resource is not in the state")
	}
	var value any = state.Attributes
	for _, key := range keys {
		parent, _ := value.(map[string]any)
		value = parent[key]
	}
	wantCRDValue(t, strings.Join(keys, "."), value, want)
}

func wantCRDs(t *testing.T, c *acctest.Cluster, exist bool, docs ...crdDoc) {
	t.Helper()
	for _, d := range docs {
		live := c.Get(d.ref())
		wantCRDValue(t, "the existence of "+d.name(), live != nil, exist)
		if live != nil && live.GetDeletionTimestamp() != nil {
			t.Fatalf("%s is being deleted", d.name())
		}
	}
}

func awaitCRDDocument(t *testing.T, c *acctest.Cluster, path string) {
	t.Helper()
	acctest.Eventually(t, time.Minute, func() error {
		_, err := c.TryKubectl("get", "--raw", path)
		return err
	})
}

func installCRDByHelm(t *testing.T, c *acctest.Cluster, d crdDoc) {
	t.Helper()
	chart := t.TempDir()
	if err := os.CopyFS(chart, fstest.MapFS{
		"Chart.yaml":    {Data: []byte("{apiVersion: v2, name: operator, version: 1.0.0}")},
		"crds/crd.yaml": {Data: []byte(d.String())},
	}); err != nil {
		t.Fatal(err)
	}
	c.Helm("install", "operator", chart)
}

// awaitCRDAccess returns once a new role has reached the API server's cache.
func awaitCRDAccess(t *testing.T, c *acctest.Cluster) {
	t.Helper()
	acctest.Eventually(t, time.Minute, func() error {
		_, err := c.TryKubectl("auth", "can-i", "get", "customresourcedefinitions")
		return err
	})
}

// interruptCRDApply runs an apply until its progress says that it is held, and for what.
func interruptCRDApply(t *testing.T, tf *acctest.Terraform, held string, args ...string) acctest.Result {
	t.Helper()
	apply := tf.StartApply(args...)
	apply.AwaitProgress(held)
	apply.Interrupt()
	return apply.Wait()
}
