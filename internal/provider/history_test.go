package provider

import (
	"fmt"
	"testing"

	"terraform-provider-k8s/internal/acctest"
)

func TestAccARollbackOfARevisionThatTheGateWasAskedForFailsUntilAnUpgrade(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	chart := func(state string) string { return writeShopChart(t, configMapYAML("health", "state: "+state)) }
	d := newGateDir(t, c, "")
	// The gate "absent" sits out the revision that is rolled back.
	ask := func(revision, revisionOfAbsent int) gateOutcome {
		arguments := func(revision int) string {
			return shopRelease + fmt.Sprintf("helm_revision = %d\n", revision) + objectNamed("ConfigMap", "health", `failed_when = "data.state == 'down'"`)
		}
		d.configure(readyGate("strict", arguments(revision)) + readyGate("lenient", arguments(revision), `on_failure = "warn"`) +
			readyGate("absent", arguments(revisionOfAbsent)))
		return d.apply()
	}
	c.Helm("install", "shop", chart("up"))
	ask(1, 1).succeeded()
	c.Helm("upgrade", "shop", chart("down"))
	ask(2, 1).check("strict", failsWith("health has failed"))

	c.Helm("rollback", "shop", "1")
	for range 2 {
		o := ask(3, 3)
		o.check("strict", failsWith("shop has failed", "rolled back"))
		o.check("lenient", passesWith(map[string]any{"ready": false}).warns("rolled back"))
		o.check("absent", wantVerdict{})
	}

	c.Helm("upgrade", "shop", chart("up"))
	ask(4, 4).succeeded().check("lenient", wantVerdict{})
	d.Plan().Expect(0)

	// The new installation's revision 4 is not the one that the gate was asked for.
	c.Helm("uninstall", "shop")
	good := chart("up")
	for range 4 {
		c.Helm("upgrade", "--install", "shop", good)
	}
	c.Helm("rollback", "shop", "3")
	ask(5, 5).succeeded().check("lenient", passesWith(map[string]any{"ready": true}).warns("is a rollback to revision 3"))
}

func TestAccAJobThatWasSeenToCompleteStillPassesOnceItIsGone(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	c.Apply(acctest.Succeeds(0).Job("migrate", "Never", 0) + configMapYAML("settings", "state: up"))
	d := newGateDir(t, c, "")
	gate := func(timeout string) {
		d.configure(readyGate("migrated", fmt.Sprintf("timeout = %q", timeout), `recheck = "when_not_ready"`,
			objectNamed("Job", "migrate"), objectNamed("ConfigMap", "settings", `failed_when = "data.state == 'down'"`)))
	}
	gate("2m")
	d.apply().succeeded()
	c.Kubectl("delete", "job/migrate")
	c.Kubectl("delete", "events", "--all")
	d.Plan().Expect(0)

	c.Apply(configMapYAML("settings", "state: down"))
	gate("10s")
	d.apply().check("migrated", failsWith("settings has failed"))
	c.Apply(configMapYAML("settings", "state: up"))
	d.apply().check("migrated", wantVerdict{})

	// On another cluster, nobody has seen the Job.
	other := acctest.NewControlPlane(t).Cluster
	other.Kubectl("create", "namespace", c.Namespace)
	d.configure(other.Provider() + readyGate("migrated", soonTimeout, objectNamed("Job", "migrate")))
	d.apply().check("migrated", failsWith("migrate is missing"))
}
