package provider

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"terraform-provider-k8s/internal/acctest"
)

// documentedRoles maps each heading of the guide to the rules under it.
func documentedRoles(t *testing.T) map[string]string {
	guide := readFile(t, "../../templates/guides/permissions.md.tmpl")
	roles := map[string]string{}
	for _, match := range regexp.MustCompile("(?s)\n## ([^\n]+)\n.*?```yaml\n(.*?)```").FindAllStringSubmatch(guide, -1) {
		roles[match[1]] = match[2]
	}
	return roles
}

func gateOf(c *acctest.Cluster, resource, body string) string {
	if resource == "k8s_wait_ready" {
		body = waitOnce + body
	}
	return c.Provider() + "resource \"" + resource + "\" \"gate\" {\nnamespace = \"" + c.Namespace + "\"\n" + body + "\n}\n"
}

func TestAccEachDocumentedRoleIsEnough(t *testing.T) {
	acctest.Require(t)
	t.Parallel()
	const ready, service = "k8s_wait_ready", `{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}, ports: [{port: 80}]}}`
	web := acctest.Healthy().Deployment("web", 1)
	tests := map[string]func(t *testing.T, admin, limited *acctest.Cluster){
		"One object": func(t *testing.T, admin, limited *acctest.Cluster) {
			admin.Apply(web)
			acctest.NewTerraform(t, gateOf(limited, ready, objectNamed("Deployment", "web"))).Apply().Expect(0)

			admin.Apply(acctest.PullFails().Deployment("web", 1))
			acctest.NewTerraform(t, gateOf(limited, ready, objectNamed("Deployment", "web")+`timeout = "8s"`)).Apply().
				Expect(1, "Timed out", "is progressing", "Pods are not shown", "Events are not shown")
			acctest.NewTerraform(t, gateOf(limited, ready, objectNamed("Deployment", "other")+`error_window = "1s"`)).Apply().
				Expect(1, "could not be read", "Grant get, list and watch on deployments.apps")
		},
		"A workload, explained": func(t *testing.T, admin, limited *acctest.Cluster) {
			admin.Apply(acctest.Crashes().Deployment("web", 1))
			result := acctest.NewTerraform(t, gateOf(limited, ready, objectNamed("Deployment", "web")+`error_window = "1s"`)).Apply()
			if result.Expect(1, "exit code 3", acctest.CrashLog).Contains("not shown") {
				t.Errorf("something was refused:\n%s", result.Output)
			}
		},
		"A custom resource": func(t *testing.T, admin, limited *acctest.Cluster) {
			defineKind(admin, admin.Group(), "Widget")
			admin.Apply(widgetYAML(admin, "a"))
			admin.PatchStatus(widgetRef(admin, "a"), readyCondition)
			acctest.NewTerraform(t, gateOf(limited, ready, objectNamed("widgets."+admin.Group(), "a"))).Apply().Expect(0)
		},
		"A Service that answers": func(t *testing.T, _, limited *acctest.Cluster) {
			// With no such Service, the API server lets the request through and dials nothing.
			acctest.NewTerraform(t, gateOf(limited, ready, soonTimeout+shortWindow+httpCheck(`service = "web"`, "port = 80"))).Apply().
				Expect(1, "Timed out", `"web" not found`)
		},
		"Endpoints": func(t *testing.T, admin, limited *acctest.Cluster) {
			admin.Apply(web + "---\n" + service)
			acctest.NewTerraform(t, gateOf(limited, ready, objectNamed("Service", "web", "min_endpoints = 1"))).Apply().Expect(0)
		},
		"Autoscaled replicas": func(t *testing.T, admin, limited *acctest.Cluster) {
			admin.Apply(acctest.Healthy().Deployment("web", 2))
			admin.Kubectl("autoscale", "deployment/web", "--min=2", "--max=3")
			body := "on_diff = \"fail\"\nstable_for = \"0s\"\nmanifest = " + acctest.Quote(web)
			acctest.NewTerraform(t, gateOf(limited, ready, body)).Apply().Expect(0)
		},
		"Claims bound on first use": func(t *testing.T, admin, limited *acctest.Cluster) {
			admin.DeleteAfterTest("storageclass/" + admin.Namespace)
			admin.Apply(`---
{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: ` + admin.Namespace + `},
			  provisioner: example.com/none, volumeBindingMode: WaitForFirstConsumer}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data},
  spec: {storageClassName: ` + admin.Namespace + `, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}`)
			acctest.NewTerraform(t, gateOf(limited, ready, objectNamed("pvc", "data"))).Apply().Expect(0)
		},
		"A Helm release": func(t *testing.T, admin, limited *acctest.Cluster) {
			chart := t.TempDir()
			if err := os.WriteFile(filepath.Join(chart, "Chart.yaml"), []byte("apiVersion: v2\nname: shop\nversion: 1.0.0\n"), 0o600); err != nil {
				t.Fatal(err)
			}
			admin.Helm("install", "shop", chart)
			acctest.NewTerraform(t, gateOf(limited, ready, "helm_release = \"shop\"\nhelm_revision = 1")).Apply().Expect(0)
		},
		"A dry run": func(t *testing.T, _, limited *acctest.Cluster) {
			body := `accepts = yamlencode({apiVersion = "v1", kind = "ConfigMap", metadata = {name = "probe"}})`
			acctest.NewTerraform(t, gateOf(limited, ready, body)).Apply().Expect(0)
		},
		"Deletion": func(t *testing.T, _, limited *acctest.Cluster) {
			acctest.NewTerraform(t, gateOf(limited, "k8s_wait_deleted", `object { kind = "Service" }`)).Apply().Expect(0)
		},
	}
	roles := documentedRoles(t)
	if len(roles) != len(tests) {
		t.Fatalf("the guide has %d roles, and there are %d tests", len(roles), len(tests))
	}
	for heading, test := range tests {
		t.Run(heading, func(t *testing.T) {
			t.Parallel()
			admin := acctest.New(t)
			test(t, admin, admin.WithRole(strings.ReplaceAll(roles[heading], "example.com", admin.Group())))
		})
	}
}

func TestAccGetAloneIsEnoughForNamedObjects(t *testing.T) {
	t.Parallel()
	admin := acctest.New(t)
	limited := admin.WithRole(`[{apiGroups: [""], resources: [services], verbs: [get]}]`)
	var manifest string
	for _, name := range []string{"a", "b", "c", "d", "e"} {
		manifest += "---\n{apiVersion: v1, kind: Service, metadata: {name: " + name + "}, spec: {clusterIP: None}}\n"
	}
	run := startGate(t, gateOf(limited, "k8s_wait_ready", "manifest = "+acctest.Quote(manifest)))
	run.AwaitProgress("is missing")
	admin.Apply(manifest)
	run.Wait().Expect(0)
}
