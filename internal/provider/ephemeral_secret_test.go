package provider

import (
	"archive/zip"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"terraform-provider-k8s/internal/acctest"
)

func ephemeralSecret(name string, lines ...string) string {
	return namespacedBlock(`ephemeral "k8s_secret"`, name, append([]string{fmt.Sprintf("name = %q", name)}, lines...))
}

func secretYAML(name, body string) string {
	return fmt.Sprintf("---\n{apiVersion: v1, kind: Secret, metadata: {name: %s}, %s}\n", name, body)
}

func requireEphemeralResources(t *testing.T) {
	t.Helper()
	requireTerraform(t, "ephemeral resources", "1.10.0", "1.11.0")
}

// unzipped returns the contents of all the files in a saved plan.
func unzipped(t *testing.T, path string) string {
	t.Helper()
	archive, err := zip.OpenReader(path)
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	var all strings.Builder
	for _, file := range archive.File {
		contents, err := file.Open()
		if err != nil {
			t.Fatal(err)
		}
		if _, err := io.Copy(&all, contents); err != nil {
			t.Fatal(err)
		}
	}
	return all.String()
}

func TestAccASecretConfiguresAnotherProviderAndIsStoredNowhere(t *testing.T) {
	t.Parallel()
	requireEphemeralResources(t)
	c := acctest.New(t)
	c.Apply(configMapYAML("settings", ""))
	proxy := newTLSProxy(t, c)
	var authorization atomic.Value
	proxy.on(func(_ http.ResponseWriter, r *http.Request) bool {
		authorization.Store(r.Header.Get("Authorization"))
		return false
	})
	wantToken := func(step, token string) {
		t.Helper()
		if got := authorization.Swap(""); got != "Bearer "+token {
			t.Errorf("%s: the second provider sent %q.", step, got)
		}
	}
	d := newGateDir(t, c, c.Provider()+`resource "terraform_data" "controller" {}`+"\n"+
		ephemeralSecret("access", `keys = ["token"]`, "triggers = { controller = terraform_data.controller.id }")+fmt.Sprintf(`
provider "k8s" {
  alias    = "tenant"
  host     = %q
  insecure = true
  token    = ephemeral.k8s_secret.access.data.token
}
`, proxy.URL)+readyGate("app", "provider = k8s.tenant", `recheck = "when_not_ready"`, objectNamed("ConfigMap", "settings"))+
		deletedGate("gone", "provider = k8s.tenant", `during = "destroy"`, objectNamed("ConfigMap", "absent")))
	d.Env = append(d.Env, "TF_LOG=TRACE", "TF_LOG_PATH="+filepath.Join(d.Dir, "log"), "KUBE_REPORT_FILE=report")

	// The Secret does not exist yet, and is then created empty, as a service account's token is.
	shown := d.Plan("-out=first").Expect(2, "3 to add").Output
	apply := d.start("first")
	apply.awaitProgress("Secret $NS/access is missing")
	c.Apply(secretYAML("access", "stringData: {token: '', other: "+marker+"-other}"))
	apply.awaitProgress(`no value for "token"`)
	c.Apply(secretYAML("access", "stringData: {token: "+marker+"-one}"))
	shown += apply.finish().succeeded().Output + d.RawState() + d.Progress()
	wantToken("The first apply", marker+"-one")

	c.Apply(secretYAML("access", "stringData: {token: "+marker+"-two}"))
	shown += d.Plan("-out=later").Expect(0).Output + unzipped(t, filepath.Join(d.Dir, "later"))
	wantToken("A later plan", marker+"-two")

	shown += d.Destroy().Expect(0, "3 destroyed").Output
	wantToken("The destroy", marker+"-two")
	mustNotHold(t, "What is shown or stored", shown+d.read("log")+d.read("report"), marker, base64.StdEncoding.EncodeToString([]byte(marker))[:12])
}

func TestAccASecretReturnsTextAndBinaryValues(t *testing.T) {
	t.Parallel()
	requireEphemeralResources(t)
	c := acctest.New(t)
	c.Apply(secretYAML("mixed", "data: {text: aGk=, binary: /wA=, empty: ''}"))
	d := newGateDir(t, c, ephemeralSecret("mixed")+`
resource "terraform_data" "use" {
  provisioner "local-exec" {
    command     = "printf '%s' \"$DATA\" > data"
    environment = { DATA = jsonencode([ephemeral.k8s_secret.mixed.data, ephemeral.k8s_secret.mixed.data_base64]) }
  }
}`)
	d.apply().succeeded()
	if got, want := d.read("data"), `[{"empty":"","text":"hi"},{"binary":"/wA=","empty":"","text":"aGk="}]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAccASecretThatIsNotReadySaysWhyAndShowsNoValue(t *testing.T) {
	t.Parallel()
	requireEphemeralResources(t)
	c := acctest.New(t)
	c.Apply(secretYAML("partial", "stringData: {user: "+marker+", password: ''}") + secretYAML("empty", "data: {}") +
		"---\n{apiVersion: v1, kind: Secret, metadata: {name: leaving, " + heldByFinalizer + "}, stringData: {a: " + marker + "}}")
	t.Cleanup(func() { dropFinalizers(c, "secret/leaving") })
	c.Delete("secret/leaving")
	d := newGateDir(t, c, ephemeralSecret("partial", soonTimeout, `keys = ["user", "password", "host"]`)+
		ephemeralSecret("empty", soonTimeout)+ephemeralSecret("absent", soonTimeout)+ephemeralSecret("leaving", soonTimeout))
	result := d.Plan().Expect(1, `/partial is progressing: it has no value for "password", "host"; it has "user"`,
		"/empty is progressing: it has no data yet", "/absent is missing", "set triggers", "/leaving is terminating")
	mustNotHold(t, "The output", result.Output+d.Progress(), marker)

	d.configure(ephemeralSecret("a", `keys = ["a/b"]`, `timeout = "5"`) + `ephemeral "k8s_secret" "b" { name = "shop/db" }`)
	d.Run("validate").Expect(1, "cannot be a key", "not a duration", "cannot be the name of a Secret")
}

func TestAccASecretInAClusterOfTheSameApplyIsNotReadInThePlan(t *testing.T) {
	t.Parallel()
	requireTerraform(t, "unknown results of ephemeral resources", "1.10.0", "")
	c := acctest.New(t)
	c.Apply(secretYAML("access", "stringData: {token: "+marker+"}"))
	d := newGateDir(t, c, fmt.Sprintf(`
resource "terraform_data" "cluster" { input = %q }
provider "k8s" { config_path = terraform_data.cluster.output }
resource "terraform_data" "use" {
  provisioner "local-exec" {
    command     = "printf '%%s' \"$TOKEN\" > token"
    environment = { TOKEN = ephemeral.k8s_secret.access.data.token }
  }
}
`, c.Kubeconfig)+ephemeralSecret("access"))
	dialled := decoyCluster(t, d)
	d.Apply().Expect(0, "the Secret is not read in this plan", "triggers")
	if d.read("token") != marker || dialled.Load() != 0 {
		t.Errorf("The token is %q, and the cluster in the environment was dialled %d times.", d.read("token"), dialled.Load())
	}
}
