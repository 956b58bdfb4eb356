package provider

import (
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"
	"github.com/hashicorp/terraform-plugin-testing/terraform"

	"terraform-provider-k8s/internal/acctest"
)

func TestAccCRDIsCreatedUpdatedRepairedAndKept(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	widget := newCRD(c, "Widget")
	wider := widget.withFields(crdMoreFields)
	result := func(name, want string) resource.TestCheckFunc {
		return resource.TestCheckResourceAttr(crdAddress, "crds."+widget.name()+"."+name, want)
	}
	inPlace := resource.ConfigPlanChecks{PreApply: []plancheck.PlanCheck{plancheck.ExpectResourceAction(crdAddress, plancheck.ResourceActionUpdate)}}
	config := c.Provider() + crdGate("force_conflicts = true", wider)
	resource.Test(t, resource.TestCase{
		ProtoV6ProviderFactories: factories,
		Steps: []resource.TestStep{{
			Config: c.Provider() + crdGate("", widget),
			Check: resource.ComposeAggregateTestCheckFunc(
				resource.TestCheckResourceAttr(crdAddress, "ready", "true"), resource.TestCheckResourceAttr(crdAddress, "status", "ready"),
				result("action", "created"), result("group", c.Group()), result("kind", "Widget"), result("scope", "Namespaced"),
				result("served_versions.0", "v1"), result("storage_version", "v1"), result("stored_versions.0", "v1"),
			),
		}, {
			Config: config, ConfigPlanChecks: inPlace,
			Check: resource.TestCheckResourceAttr(crdAddress, "diff", widget.name()+": updated\n  + v1 field spec.color"),
		}, {
			// The manifest is still a subset of what is live.
			PreConfig: func() { c.Apply(widget.withFields(crdMoreFields + ", extra: {type: string}").String()) },
			Config:    config, ConfigPlanChecks: inPlace,
			Check: resource.TestCheckResourceAttr(crdAddress, "diff", widget.name()+": updated\n  - v1 field spec.extra"),
		}, {
			PreConfig: func() { c.Kubectl("delete", widget.ref()) },
			Config:    config, ConfigPlanChecks: inPlace,
			Check: resource.ComposeTestCheckFunc(result("action", "created"), func(*terraform.State) error {
				c.Apply(widget.object("first"))
				return nil
			}),
		}, {
			Config: config, Taint: []string{crdAddress}, Check: result("action", "unchanged"),
		}},
	})
	if c.Get(widget.name()+"/first") == nil {
		t.Error("the object did not outlive the replacement and the destroy")
	}
}

func TestAccCRDWaitsForEachDocumentThatLags(t *testing.T) {
	t.Parallel()
	const aggregated = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList,application/json;g=apidiscovery.k8s.io;v=v2beta1;as=APIGroupDiscoveryList"
	both := crdVersion("v1", true, "") + "," + crdVersion("v2", false, "")
	for name, lag := range map[string]struct{ path, accept, versions, want string }{
		"aggregated discovery": {"/apis", aggregated, both, "version v2 is not in aggregated discovery yet"},
		"version discovery":    {"/apis/GROUP/v2", "application/json", both, "/v2 does not show it as it now is"},
		"OpenAPI":              {"/openapi/v3/apis/GROUP/v1", "application/json", crdVersion("v1", true, crdMoreFields), "does not publish the current schema of v1"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := acctest.New(t)
			proxy, widget := newProxy(t, c), newCRD(c, "Widget")
			tf := acctest.NewTerraform(t, proxy.provider()+crdGate("", widget))
			tf.Apply().Expect(0)
			if name == "OpenAPI" {
				awaitCRDDocument(t, c, "/openapi/v3/apis/"+c.Group()+"/v1")
			}
			proxy.lag(t, strings.Replace(lag.path, "GROUP", c.Group(), 1), lag.accept)

			widget.versions = lag.versions
			tf.SetConfig(proxy.provider() + crdGate("", widget))
			interruptCRDApply(t, tf, lag.want).Expect(1, "Interrupted")
			wantCRDResult(t, tf, false, "ready")
			// The write went through, so this run has nothing to write, and must wait all the same.
			interruptCRDApply(t, tf, lag.want).Expect(1, "Interrupted")
			wantCRDValue(t, "the number of writes", proxy.writes.Load(), 2)

			proxy.on(nil)
			tf.Apply().Expect(0)
			wantCRDResult(t, tf, "unchanged", "crds", widget.name(), "action")
		})
	}
}

func TestAccCRDNameClashFailsWithTheServersReason(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	holder, widget := newCRD(c, "Holder"), newCRD(c, "Widget")
	holder.names = "shortNames: [taken]"
	installCRD(t, c, holder)
	clashing := widget
	clashing.names = holder.names
	const arguments = `error_window = "1s"`

	tf := acctest.NewTerraform(t, c.Provider()+crdGate(arguments, clashing))
	tf.Apply().Expect(1, "is failing", `"taken" is already in use`)
	if tf.State(crdAddress) != nil {
		t.Fatal("a failed create was stored")
	}
	// Kubernetes never clears the condition if the name is only taken out, here or below.
	tf.SetConfig(c.Provider() + crdGate(arguments, widget))
	tf.Apply().Expect(1, "never established", "delete the CRD and apply again")
	c.Kubectl("delete", widget.ref())
	tf.SetConfig(c.Provider() + crdGate("", widget))
	tf.Apply().Expect(0)

	tf.SetConfig(c.Provider() + crdGate(arguments, clashing))
	tf.Apply().Expect(1, `"taken" is already in use`)
	wantCRDResult(t, tf, "failing", "status")
	tf.SetConfig(c.Provider() + crdGate("", widget))
	tf.Apply().Expect(0, "1 changed")
	wantCRDValue(t, "the short names", crdField(c, widget, ".spec.names.shortNames"), "")
}

func TestAccCRDBundleOfMegabytesIsAppliedAsGenerated(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	var fields, manifest strings.Builder
	for i := range 40 {
		fmt.Fprintf(&fields, "field%d: {type: string, description: %s},", i, strings.Repeat("word ", 2000))
	}
	var refs []string
	for i := range 14 {
		d := crdDoc{group: c.Group(), kind: fmt.Sprintf("Part%d", i), metadata: "creationTimestamp: null, labels: null, namespace: shop, annotations: {helm.sh/hook: crd-install}"}
		if i < 5 {
			d.fields = fields.String()
		}
		manifest.WriteString(d.String() + "status: {acceptedNames: {kind: '', plural: ''}, conditions: [], storedVersions: []}\n")
		refs = append(refs, d.ref())
	}
	c.DeleteAfterTest(refs...)
	tf := acctest.NewTerraform(t, c.Provider()+crdGate(`manifest = sensitive(file("crds.yaml"))`+"\n"+`on_destroy = "delete"`))
	tf.WriteFile("crds.yaml", manifest.String())
	tf.Apply().Expect(0)
	wantCRDResult(t, tf, "created", "crds", "part13s."+c.Group(), "action")

	tf.WriteFile("crds.yaml", strings.ReplaceAll(manifest.String(), "description: word", "description: text"))
	tf.Apply().Expect(0)
	var want []string
	for i := range 5 {
		want = append(want, fmt.Sprintf("part%ds.%s: updated\n  ~ 40 descriptions", i, c.Group()))
	}
	wantCRDResult(t, tf, strings.Join(want, "\n"), "diff")
	tf.Destroy().Expect(0)
	wantCRDValue(t, "what is left", c.Kubectl(append([]string{"get", "--ignore-not-found", "--output=name"}, refs...)...), "")
}

func TestAccCRDRefusalsComeBeforeAnyWrite(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	proxy := newProxy(t, c)
	widget, sound, misspelt, untyped := newCRD(c, "Widget"), newCRD(c, "Sound"), newCRD(c, "Misspelt"), newCRD(c, "Untyped")
	tf := acctest.NewTerraform(t, proxy.provider()+crdGate("", widget))
	tf.Apply().Expect(0)

	widget.versions = crdVersion("v2", true, "")
	tf.SetConfig(proxy.provider() + crdGate("", sound, widget, misspelt.withFields("size: {tpye: integer}"), untyped.withFields("size: {minimum: 1}")))
	result := tf.Apply().Expect(1, "version v1 is no longer served", "the manifest drops v1, in which objects may still be stored",
		`{"status":{"storedVersions":["v2"]}}`, "tpye", "properties[size].type: Required value", "No CRD was written")
	if result.Contains("Timed out") {
		t.Errorf("a refusal was retried:\n%s", result.Output)
	}
	wantCRDValue(t, "the number of writes", proxy.writes.Load(), 1)

	// The migration, as the error gives it.
	step := widget
	step.versions = crdVersion("v1", false, "") + "," + widget.versions
	tf.SetConfig(proxy.provider() + crdGate("", step))
	tf.Apply().Expect(0)
	wantCRDResult(t, tf, "[v1 v2]", "crds", widget.name(), "stored_versions")
	c.PatchStatus(widget.ref(), "storedVersions: [v2]")
	tf.SetConfig(proxy.provider() + crdGate("", widget))
	tf.Apply().Expect(0)
	wantCRDResult(t, tf, "[v2]", "crds", widget.name(), "served_versions")
}

func TestAccCRDKeepsAnInjectedCABundle(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	plain := newCRD(c, "Widget")
	widget := plain
	widget.spec = "conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {caBundle: Cg==, service: {name: hook, namespace: " + c.Namespace + "}}}}"
	tf := acctest.NewTerraform(t, c.Provider()+crdGate("", widget))
	tf.Apply().Expect(0)

	server := httptest.NewTLSServer(nil)
	server.Close()
	bundle := base64.StdEncoding.EncodeToString(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}))
	c.Kubectl("patch", widget.ref(), "--type=merge", "--field-manager=injector", "--patch", "spec: {conversion: {webhook: {clientConfig: {caBundle: "+bundle+"}}}}")
	tf.Plan().Expect(0)
	tf.SetConfig(c.Provider() + crdGate("", widget.withFields(crdMoreFields)))
	tf.Apply().Expect(0)
	wantCRDValue(t, "the caBundle", crdField(c, widget, ".spec.conversion.webhook.clientConfig.caBundle"), bundle)

	// An apply alone would leave the bundle with no webhook, which the server refuses.
	tf.SetConfig(c.Provider() + crdGate("", plain))
	tf.Apply().Expect(1, `field manager "injector" owns spec.conversion`)
	tf.SetConfig(c.Provider() + crdGate("force_conflicts = true", plain))
	tf.Apply().Expect(0)
	wantCRDValue(t, "the conversion", crdField(c, widget, ".spec.conversion"), `{"strategy":"None"}`)
	tf.SetConfig(c.Provider() + crdGate("", widget))
	tf.Apply().Expect(0)
}

func TestAccCRDIsAdoptedIfEqualAndTakenOverOnlyByForce(t *testing.T) {
	t.Parallel()
	for manager, install := range map[string]func(*testing.T, *acctest.Cluster, crdDoc){
		"kubectl-client-side-apply": func(t *testing.T, c *acctest.Cluster, d crdDoc) { installCRD(t, c, d) },
		"helm":                      installCRDByHelm,
	} {
		t.Run(manager, func(t *testing.T) {
			t.Parallel()
			c := acctest.New(t)
			proxy, widget := newProxy(t, c), newCRD(c, "Widget")
			widget.names, widget.metadata = "shortNames: [wd]", "labels: {tier: gold}"
			install(t, c, widget)
			c.Kubectl("label", widget.ref(), "theirs=yes")

			// The same CRD, with defaults spelt out.
			widget.spec, widget.fields = "preserveUnknownFields: false", "size: {type: integer, nullable: false}"
			tf := acctest.NewTerraform(t, proxy.provider()+crdGate("", widget))
			tf.Apply().Expect(0)
			wantCRDResult(t, tf, "unchanged", "crds", widget.name(), "action")
			wantCRDResult(t, tf, "", "diff")
			tf.Plan().Expect(0)

			bare := widget.withFields("")
			bare.names, bare.metadata = "", ""
			tf.SetConfig(proxy.provider() + crdGate("", bare))
			tf.Apply().Expect(1, "what the manifest drops would stay", fmt.Sprintf("%q owns metadata.labels.tier, spec.names.shortNames", manager))
			tf.SetConfig(proxy.provider() + crdGate("", widget.withFields(crdMoreFields)))
			tf.Apply().Expect(1, fmt.Sprintf("%q owns spec.versions", manager), "+ v1 field spec.color", "force_conflicts = true")
			wantCRDValue(t, "the number of writes", proxy.writes.Load(), 0)

			tf.SetConfig(proxy.provider() + crdGate("force_conflicts = true", bare.withFields(crdMoreFields)))
			tf.Apply().Expect(0)
			wantCRDResult(t, tf, widget.name()+": updated\n  - metadata.labels.tier: \"gold\"\n  - spec.names.shortNames: [\"wd\"]\n  + v1 field spec.color", "diff")
			wantCRDValue(t, "the label of another manager", crdField(c, widget, ".metadata.labels.theirs"), "yes")

			// From here on it is ours, under any name.
			tf.SetConfig(proxy.provider() + crdGate(`field_manager = "renamed"`, bare))
			tf.Apply().Expect(0)
			wantCRDResult(t, tf, "updated", "crds", widget.name(), "action")
		})
	}
}

func TestAccCRDSurvivesConcurrentWriters(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	proxy, widget := newProxy(t, c), newCRD(c, "Widget")
	twice := func(d crdDoc) string { return proxy.provider() + crdGate("count = 4", d) }
	tf := acctest.NewTerraform(t, twice(widget))
	tf.Apply().Expect(0, "4 added")
	tf.SetConfig(twice(widget.withFields(crdMoreFields)))
	tf.Apply().Expect(0, "4 changed")

	// One writer comes between the dry run and the write, and then the answer to the write is lost.
	var writes atomic.Int32
	proxy.on(func(w http.ResponseWriter, r *http.Request) bool {
		if !isWrite(r) {
			return false
		}
		switch writes.Add(1) {
		case 1:
			_, _ = c.TryKubectl("label", widget.ref(), "theirs=yes")
		case 2:
			proxy.upstream.ServeHTTP(httptest.NewRecorder(), r)
			w.WriteHeader(http.StatusBadGateway)
			return true
		}
		return false
	})
	tf = acctest.NewTerraform(t, proxy.provider()+crdGate("", widget))
	tf.Apply().Expect(0)
	wantCRDResult(t, tf, "updated", "crds", widget.name(), "action")
	wantCRDValue(t, "the number of writes", writes.Load(), 2)

	// Another writes its own version straight back.
	proxy.on(func(w http.ResponseWriter, r *http.Request) bool {
		if isWrite(r) {
			answer := httptest.NewRecorder()
			proxy.upstream.ServeHTTP(answer, r)
			_, _ = c.TryKubectl("patch", widget.ref(), "--type=merge", "--patch", "spec: {versions: ["+crdVersion("v1", true, "")+"]}")
			_, _ = w.Write(answer.Body.Bytes())
		}
		return isWrite(r)
	})
	tf.SetConfig(proxy.provider() + crdGate(`error_window = "1s"`, widget.withFields(crdMoreFields)))
	tf.Apply().Expect(1, "is failing: another writer", "changed it after it was applied")
}

func TestAccCRDBadConfigurationIsRefusedAtPlanTime(t *testing.T) {
	t.Parallel()
	acctest.Require(t)
	widget := crdDoc{group: "example.com", kind: "Widget"}
	manifest := func(text string) string { return "manifest = " + acctest.Quote(text) }
	cases := map[string]string{
		"ConfigMap settings: it is not a CustomResourceDefinition": manifest(widget.String() + "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}"),
		"Document 1, CustomResourceDefinition widgets.example.com: it is apiextensions.k8s.io/v1beta1": manifest(
			strings.Replace(widget.String(), "k8s.io/v1", "k8s.io/v1beta1", 1)),
		"holds no CRDs":                     manifest("# nothing\n"),
		"Nothing to wait for":               "",
		"either manifest or names":          manifest(widget.String()) + "\nnames = [\"widgets.example.com\"]",
		"It is empty, so there is nothing":  "names = []",
		`"Widget" cannot be the name`:       `names = ["Widget"]`,
		"with names, nothing is ever delet": "names = [\"widgets.example.com\"]\non_destroy = \"delete\"",
		`"soon" is not a duration`:          "names = [\"widgets.example.com\"]\ntimeout = \"soon\"",
	}
	var config strings.Builder
	var wants []string
	for want, arguments := range cases {
		fmt.Fprintf(&config, "resource \"k8s_crd_established\" \"r%d\" {\n%s\n}\n", len(wants), arguments)
		wants = append(wants, want)
	}
	acctest.NewTerraform(t, config.String()).Plan().Expect(1, wants...)
}

func TestAccCRDOtherKindsAreSkippedOnlyIfAsked(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	widget := newCRD(c, "Widget")
	bundle := "manifest = sensitive(" + acctest.Quote(configMapYAML("settings", "", "namespace: "+c.Namespace)+widget.String()) + ")\n"
	tf := acctest.NewTerraform(t, c.Provider()+crdGate(bundle))
	tf.Plan().Expect(1, "ConfigMap", "other_kinds")
	tf.SetConfig(c.Provider() + crdGate(bundle+`other_kinds = "skip"`))
	mustNotHold(t, "The output", tf.Apply().Expect(0).Output, "openAPIV3Schema")
	tf.Plan().Expect(0)
	if wantCRDs(t, c, true, widget); c.Get("configmap/settings") != nil {
		t.Error("An object of another kind was created.")
	}
}
