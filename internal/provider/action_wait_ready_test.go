package provider

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"terraform-provider-k8s/internal/acctest"
)

func heldByAction(release int, lines ...string) string {
	return fmt.Sprintf(`action "k8s_wait_ready" "app" {
  config {
    namespace = "$NS"
    %s
  }
}
resource "terraform_data" "next" {
  input = %d
  lifecycle {
    action_trigger {
      events  = [before_create, before_update]
      actions = [action.k8s_wait_ready.app]
    }
  }
}
`, strings.Join(lines, "\n"), release)
}

func TestAccTheActionStreamsProgressAndHoldsItsResource(t *testing.T) {
	t.Parallel()
	requireTerraform(t, "actions", "1.14.0", "")
	c := acctest.New(t)
	c.Apply(configMapYAML("first", "mode: red"))
	d := newGateDir(t, c, heldByAction(1, objectNamed("ConfigMap", "first"), objectNamed("ConfigMap", "second")))

	apply := d.StartApply()
	apply.AwaitOutput("/second is missing")
	apply.AwaitOutput("1 of 2 ready")
	time.Sleep(2 * time.Second)
	mustNotHold(t, "The output of a held apply", apply.Output(), "terraform_data.next: Creat")
	c.Apply(configMapYAML("second", ""))
	apply.Wait().Expect(0, "/second is ready", "2 of 2 ready", "OBJECT STATE", "terraform_data.next: Creation complete")

	red := objectNamed("ConfigMap", "first", `failed_when = "data.mode == 'red'"`)
	d.configure(heldByAction(2, red))
	d.Apply().Expect(1, "/first has failed")
	if stream := d.Run("apply", "-auto-approve", "-json").Expect(1); !strings.Contains(stream.Output, `\n\n  OBJECT `) {
		t.Errorf("The table is not apart from the headline:\n%s", stream.Output)
	}
	if got := fmt.Sprint(d.result("terraform_data.next", "output|value")); got != "1" {
		t.Errorf("The resource was updated to %s though its action failed.", got)
	}
	d.configure(heldByAction(2, red, `on_failure = "warn"`))
	d.Apply().Expect(0, "Warning:", "/first has failed", "1 changed")

	site := newSite(t, httptest.NewServer, func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.Header.Get("X-Token")) })
	d.configure(heldByAction(3, objectNamed("ConfigMap", "first"),
		httpCheck(fmt.Sprintf("url = %q", site.URL), `headers = { X-Token = "`+marker+`" }`, `body_matches = "^hunter2"`)))
	mustNotHold(t, "The output", d.Apply().Expect(0, "2 of 2 ready").Output, marker)

	d.configure(heldByAction(4, red, `timeout = "soon"`))
	d.Run("validate").Expect(1, "Invalid timeout")
}
