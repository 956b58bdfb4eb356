package provider

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"terraform-provider-k8s/internal/acctest"
)

func TestAccCRDRefreshTellsDriftFromAnOutage(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	proxy, widget := newProxy(t, c), newCRD(c, "Widget")
	tf := acctest.NewTerraform(t, proxy.provider()+crdGate("", widget))
	tf.Apply().Expect(0)

	for _, answer := range []http.HandlerFunc{http.NotFound, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }} {
		proxy.on(func(w http.ResponseWriter, r *http.Request) bool {
			answer(w, r)
			return true
		})
		tf.Plan().Expect(0, "could not be refreshed, so their state is kept")
	}
	acctest.NewTerraform(t, proxy.provider()+crdGate(`timeout = "1s"`, widget)).Apply().Expect(1, "Timed out after 1s", "has not answered", "No CRD was written")
	proxy.on(nil)
	c.Kubectl("annotate", widget.ref(), "theirs=yes")
	tf.Plan().Expect(0)
	c.Apply(widget.withFields("size: {type: string}").String())
	tf.Plan().Expect(2, "updated in-place", "outdated", "size.type")
	c.Kubectl("delete", widget.ref())
	tf.Plan().Expect(2, "updated in-place", widget.name()+": it does not exist")
}

func TestAccCRDIsAppliedAgainToAReplacedCluster(t *testing.T) {
	t.Parallel()
	old, replacement := acctest.New(t), acctest.NewControlPlane(t)
	widget, gadget := newCRD(old, "Widget"), newCRD(old, "Gadget")
	tf := acctest.NewTerraform(t, old.Provider()+crdGate(crdDelete, widget, gadget))
	tf.Apply().Expect(0)

	installCRD(t, replacement.Cluster, gadget)
	tf.SetConfig(replacement.Provider() + crdGate(crdDelete, widget, gadget))
	tf.Plan("-refresh=false").Expect(2, "updated in-place")
	tf.SetConfig(replacement.Provider() + crdGate(crdDelete, widget))
	tf.Apply().Expect(0, "this is another cluster")
	wantCRDs(t, replacement.Cluster, true, widget, gadget)
	tf.Plan().Expect(0)

	tf.SetConfig(old.Provider() + crdGate(crdDelete, widget))
	tf.Destroy().Expect(0, "this is another cluster")
	wantCRDs(t, old, true, widget, gadget)
}

func TestAccCRDNamesAreImportedAndOnlyWaitedFor(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	proxy, widget, late := newProxy(t, c), newCRD(c, "Widget"), newCRD(c, "Late")
	installCRD(t, c, widget)
	config := proxy.provider() + crdGate(fmt.Sprintf("names = [%q, %q]", widget.name(), late.name()))
	id := widget.name() + ", " + late.name()
	imported, tf := acctest.NewTerraform(t, config), acctest.NewTerraform(t, config)
	imported.Run("import", crdAddress, id).Expect(1, "does not exist cannot be imported", late.name())

	apply := tf.StartApply()
	apply.AwaitProgress("missing")
	c.Apply(late.String())
	apply.Wait().Expect(0)
	wantCRDResult(t, tf, "observed", "crds", late.name(), "action")

	imported.Run("import", crdAddress, id).Expect(0)
	imported.Plan().Expect(0)
	tf.Destroy().Expect(0)
	wantCRDValue(t, "the number of writes", proxy.writes.Load(), 0)
}

func TestAccCRDExamples(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	ownGroup := strings.NewReplacer("storage.example.com", c.Group(), "pki.example.com", c.Group())
	example := func(name string) string {
		return ownGroup.Replace(readFile(t, examplesDir, "resources/k8s_crd_established", name))
	}
	start := func(more string) *acctest.Terraform {
		tf := acctest.NewTerraform(t, c.Provider()+example("resource.tf")+more)
		tf.WriteFile("backups.crd.yaml", example("backups.crd.yaml"))
		return tf
	}
	newCRD(c, "Backup")
	installCRD(t, c, newCRD(c, "Certificate"))
	start("").Apply().Expect(0, "2 added", `"v1"`)
	start(example("import-by-string-id.tf")).Apply().Expect(0, "1 imported, 1 added, 1 changed, 0 destroyed")

	tf := start("")
	_, arguments, _ := strings.Cut(example("import.sh"), "\nterraform import ")
	tf.Run("import", strings.Fields(arguments)...).Expect(0)
	tf.Apply().Expect(0, "1 added, 1 changed, 0 destroyed")
	tf.Plan().Expect(0)
}

// The roles are read from the guide, so that it cannot ask for too little.
func TestAccCRDRolesInTheGuideAreEnough(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	guide := readFile(t, "../../templates/guides/crds.md.tmpl")
	role := func(names ...string) (provider string) {
		var rules string
		for _, name := range names {
			match := regexp.MustCompile("(?s)name: " + name + "\nrules:\n(.*?)(---|```)").FindStringSubmatch(guide)
			if match == nil {
				t.Fatalf("the guide has no role %s", name)
			}
			rules += strings.ReplaceAll(match[1], "storage.example.com", c.Group())
		}
		limited := c.WithClusterRole(rules)
		awaitCRDAccess(t, limited)
		return limited.Provider()
	}
	widget := newCRD(c, "Backup")
	watcher, applier := role("crd-wait"), role("crd-apply")
	const brief = "error_window = \"1s\"\n"

	tf := acctest.NewTerraform(t, watcher+crdGate(brief, widget))
	tf.Apply().Expect(1, "Grant create and patch on customresourcedefinitions.apiextensions.k8s.io cluster-wide")
	tf.SetConfig(applier + crdGate("", widget))
	tf.Apply().Expect(0)
	widget = widget.withFields(crdMoreFields)
	tf.SetConfig(applier + crdGate(brief+crdDeleteIfEmpty, widget))
	tf.Apply().Expect(0)
	acctest.NewTerraform(t, watcher+crdGate(fmt.Sprintf("names = [%q]", widget.name()))).Apply().Expect(0)

	tf.SetConfig(role("crd-apply", "crd-delete") + crdGate(brief+crdDeleteIfEmpty, widget))
	tf.Destroy().Expect(1, "its objects cannot be counted", "Grant list on "+widget.name())
	wantCRDs(t, c, true, widget)
	tf.SetConfig(role("crd-apply", "crd-delete", "crd-count") + crdGate(brief+crdDeleteIfEmpty, widget))
	tf.Destroy().Expect(0)
	wantCRDs(t, c, false, widget)
}
