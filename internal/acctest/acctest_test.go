package acctest

import (
	"strings"
	"testing"
)

func TestMain(m *testing.M) { Main(m) }

func TestAccRoleAllowsNothingBeyondItsRules(t *testing.T) {
	t.Parallel()
	limited := New(t).WithRole(`[{apiGroups: [""], resources: [pods], verbs: [list]}]`)
	limited.Kubectl("get", "pods")
	for _, args := range [][]string{{"get", "secrets"}, {"get", "pods", "--all-namespaces"}} {
		if _, err := limited.TryKubectl(args...); err == nil || !strings.Contains(err.Error(), "forbidden") {
			t.Errorf("kubectl %v gave %v, want it forbidden", args, err)
		}
	}
}

func TestAccControlPlaneKeepsItsDataThroughAnOutage(t *testing.T) {
	t.Parallel()
	c := NewControlPlane(t)
	c.Apply(Healthy().Deployment("web", 1))
	c.PatchStatus("deployment/web", "{replicas: 7}")

	c.StopAPIServer()
	if _, err := c.TryKubectl("get", "--raw", "/readyz"); err == nil {
		t.Fatal("The stopped API server answered.")
	}
	c.StartAPIServer()

	if got := c.Kubectl("get", "deployment/web", "--output=jsonpath={.status.replicas}"); got != "7" {
		t.Errorf("status.replicas is %q after the restart, want 7", got)
	}
	c.Delete("deployment/web")
	if c.Get("deployment/web") != nil {
		t.Error("The deleted Deployment still exists.")
	}
}

func TestAccTerraformShowsStateAndTakesAnInterrupt(t *testing.T) {
	t.Parallel()
	const text = "a \"b\"\n${c} %{d} <e>"
	tf := NewTerraform(t, `resource "terraform_data" "a" { triggers_replace = `+Quote(text)+` }`+"\n"+
		`output "text" { value = terraform_data.a.triggers_replace }`)
	tf.Plan().Expect(2)
	if result := tf.Apply().Expect(0, "1 added"); result.Contains("Warning") {
		t.Errorf("The output has a warning:\n%s", result.Output)
	}
	if got := tf.Run("output", "-raw", "text").Expect(0).Output; got != text {
		t.Errorf("Terraform read %q, want %q", got, text)
	}

	tf.SetConfig(`
resource "terraform_data" "b" {
  provisioner "local-exec" { command = "exec sleep 600" }
}`)
	apply := tf.StartApply()
	apply.AwaitOutput("Executing:")
	apply.Interrupt()
	apply.Wait().Expect(1, "Interrupt received")
	if b := tf.State("terraform_data.b"); b == nil || b.Status != "tainted" {
		t.Errorf("The interrupted resource is %+v in state, want it tainted", b)
	}
}
