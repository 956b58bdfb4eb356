package provider

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"testing"

	"terraform-provider-k8s/internal/acctest"
)

// writeShopChart returns the path of a chart that has these templates beside its usual ones.
func writeShopChart(t *testing.T, templates string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, "templates"), 0o700); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"Chart.yaml":  "apiVersion: v2\nname: shop\nversion: 1.0.0\n",
		"values.yaml": "password: " + chartPassword + "\nunused: " + chartUnusedValue + "\n",
		"templates/all.yaml": templates + configMapYAML("settings", "mode: blue") + `---
apiVersion: v1
kind: Secret
metadata: {name: db}
stringData:
  password: {{ .Values.password }}
` + configMapYAML("only-in-tests", "", "annotations: {helm.sh/hook: test}"),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

const (
	chartPassword    = "chart-hunter2-value"
	chartUnusedValue = "chart-hunter3-value"
	shopRelease      = "helm_release = \"shop\"\n"
)

func TestAccAHelmReleaseThroughItsLife(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	good := writeShopChart(t, acctest.Healthy().Deployment("web", 1))
	d := newGateDir(t, c, "")
	d.Env = append(d.Env, "TF_LOG=DEBUG", "TF_LOG_PATH="+filepath.Join(d.Dir, "log"))
	step := func(name string, cases gateCases, during func(*gateApply)) {
		t.Log(name)
		d.configure(cases.config())
		apply := d.start()
		if during != nil {
			during(apply)
		}
		o := cases.check(apply.finish())
		mustNotHold(t, name, o.Output+d.RawState()+d.Progress()+d.read("log"),
			chartPassword, chartUnusedValue, base64.StdEncoding.EncodeToString([]byte(chartPassword)))
	}
	revision := func(n string) string { return shopRelease + noSettling + "helm_revision = " + n + "\n" }
	installed := passesWith(map[string]any{"objects|Deployment/$NS/web|state": "ready", "objects|Secret/$NS/db|state": "ready", "diff": ""})

	step("The install", gateCases{
		"shop":      {revision("1"), installed},
		"once_only": {shopRelease + noSettling + waitOnce, installed},
		"triggered": {shopRelease + noSettling + `triggers = { version = "1" }`, installed},
		"rechecked": {shopRelease + noSettling + `recheck = "always"`, installed},
	}, func(apply *gateApply) {
		apply.awaitProgress("shop is missing")
		c.Helm("install", "shop", good)
	})

	step("An upgrade that crashes", gateCases{
		"shop":    {revision("2") + shortWindow, failsWith("Deployment $NS/web is failing", "code 3").showing(acctest.CrashLog)},
		"skipped": {arguments: revision("2") + objectsOf("Deployment", `until = "skip"`)},
	}, func(apply *gateApply) {
		apply.awaitProgress("shop is outdated")
		c.Helm("upgrade", "shop", writeShopChart(t, withPodSpec(t, acctest.Crashes().Deployment("web", 1),
			`{containers: [{name: app, readinessProbe: {exec: {command: ["false"]}}}]}`)))
	})

	if _, err := c.TryHelm("upgrade", "shop", writeShopChart(t, acctest.Healthy().Deployment("web", -1))); err == nil {
		t.Fatal("Helm took a negative count of replicas.")
	}
	step("An upgrade that fails", gateCases{
		"shop": {revision("3") + shortWindow, failsWith("shop is failing", "revision 3", "must be greater than or equal to 0")},
	}, nil)

	c.Helm("rollback", "shop", "1")
	step("The rollback", gateCases{
		"shop":     {revision("3"), failsWith("shop has failed", "rolled back")},
		"restored": {revision("1"), installed},
		"itself":   {revision("4"), installed.warns("is a rollback to revision 1")},
	}, nil)

	c.Helm("upgrade", "shop", good)
	c.Kubectl("patch", "configmap/settings", "--patch", "data: {mode: edited}")
	c.Kubectl("patch", "secret/db", "--patch", "stringData: {password: edited}")
	step("A later upgrade, and drift", gateCases{
		"shop": {revision("3"), passesWith(map[string]any{"differences|#": 2}).warns("data.mode", "data.password")},
	}, nil)
	d.Plan().Expect(0)
}

func TestAccAPendingHelmReleaseIsWaitedFor(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	hook := amended(t, acctest.Succeeds(0).Job("hook", "Never", 0), "{metadata: {annotations: {helm.sh/hook: post-install}}, spec: {suspend: true}}")
	chart := writeShopChart(t, hook)
	apply := newGateDir(t, c, readyGate("shop", shopRelease, "helm_revision = 1")).start()
	acctest.After(t, 0, func() {
		if _, err := c.TryHelm("install", "shop", chart, "--timeout=3m"); err != nil {
			t.Error(err)
		}
	})

	apply.awaitProgress("shop is progressing")
	awaitKubectl(t, c, "get job/hook")
	apply.staysHeld(0)
	c.Kubectl("patch", "job/hook", "--patch", "spec: {suspend: false}")
	apply.finish().check("shop", passesWith(map[string]any{"objects|ConfigMap/$NS/settings|state": "ready", "objects|Job/$NS/hook": nil}))
}

func TestAccAFailedHookIsShownWithItsLog(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	hook := amended(t, acctest.Crashes().Job("migrate", "Never", 0), "metadata: {annotations: {helm.sh/hook: pre-install}}")
	if _, err := c.TryHelm("install", "shop", writeShopChart(t, hook), "--timeout=3m"); err == nil {
		t.Fatal("Helm passed a hook that fails.")
	}
	gateCases{"shop": {shopRelease + shortWindow + "helm_revision = 1", failsWith("shop is failing", "its hook Job migrate").showing("Pod migrate-", acctest.CrashLog)}}.run(t, c)
}
