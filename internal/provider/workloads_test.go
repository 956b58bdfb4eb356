package provider

import (
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"

	"terraform-provider-k8s/internal/acctest"
)

func TestAccHealthyWorkloadsPassAndThenPlanNothing(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	app := acctest.Healthy()
	manifest := app.Deployment("web", 2) + app.StatefulSet("db", 1) + app.DaemonSet("agent") + acctest.Succeeds(1).Job("migrate", "Never", 0) +
		"---\n{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}, ports: [{port: 80}]}}\n"
	c.Apply(manifest)
	config := scopedTo(c, c.Provider()+readyGate("shop", manifestArgument(manifest)))
	const shop = "k8s_wait_ready.shop"

	resource.Test(t, resource.TestCase{
		ProtoV6ProviderFactories: factories,
		Steps: []resource.TestStep{{
			Config: config,
			Check: resource.ComposeAggregateTestCheckFunc(
				resource.TestCheckResourceAttr(shop, "ready", "true"),
				resource.TestCheckResourceAttr(shop, "status", "ready"),
				resource.TestCheckResourceAttr(shop, "counts.ready", "5"),
				resource.TestCheckResourceAttr(shop, "objects.Deployment/"+c.Namespace+"/web.state", "ready"),
				resource.TestCheckResourceAttrSet(shop, "objects.Job/"+c.Namespace+"/migrate.ready_after_seconds"),
				resource.TestCheckResourceAttr(shop, "diff", ""),
				resource.TestCheckResourceAttr(shop, "differences.#", "0"),
				resource.TestCheckResourceAttrSet(shop, "summary"),
				resource.TestCheckResourceAttrSet(shop, "duration_seconds"),
			),
		}, {
			PreConfig: func() {
				c.Kubectl("scale", "deployment/web", "--replicas=1")
				c.Delete("job/migrate")
			},
			Config:           config,
			ConfigPlanChecks: resource.ConfigPlanChecks{PreApply: []plancheck.PlanCheck{plancheck.ExpectEmptyPlan()}},
		}},
	})
	if c.Get("deployment/web") == nil {
		t.Error("Destroying the gate deleted its Deployment.")
	}
}

func TestAccFailuresThatHealPass(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	c.Apply(acctest.Recovers(2).Deployment("recovers", 1) + acctest.NeedsSecret("late").Deployment("secret", 1))
	cases := gateCases{
		"crashes_twice": {arguments: objectNamed("Deployment", "recovers")},
		"late_secret":   {arguments: `error_window = "3m"` + "\n" + objectNamed("Deployment", "secret")},
	}
	apply := newGateDir(t, c, cases.config()).start()
	apply.awaitProgress("Deployment $NS/secret is failing")
	c.ProvideSecret("late")
	cases.check(apply.finish())
}

func TestAccARolloutIsJudgedByItsNewPods(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	c.Apply(acctest.Healthy().Deployment("broken", 1) + acctest.Crashes().Deployment("mended", 1))
	c.Kubectl("rollout", "status", "deployment/broken", "--timeout=3m")
	awaitKubectl(t, c, "get pods --selector=app=mended --output=jsonpath={..lastState}", "exitCode")
	cases := gateCases{
		"available_on_old_pods": {shortWindow + objectNamed("Deployment", "broken"), failsWith("is failing", acctest.UnpullableImage)},
		"old_pods_crash":        {arguments: shortWindow + objectNamed("Deployment", "mended")},
	}
	d := newGateDir(t, c, cases.config())

	c.Apply(acctest.PullFails().Deployment("broken", 1) + acctest.ReadyAfter(20).Deployment("mended", 1))
	cases.check(d.apply())
	if available := c.Kubectl("get", "deployment/broken", "--output=jsonpath={.status.availableReplicas}"); available != "1" {
		t.Errorf("The old pod should have stayed available, but the count is %q.", available)
	}
}

func TestAccJobsAreJudgedByHowTheyEnd(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	fleeting := func(job string) string { return amended(t, job, "spec: {ttlSecondsAfterFinished: 0}") }
	c.Apply(fleeting(acctest.Succeeds(0).Job("unseen", "Never", 0)))
	c.Kubectl("wait", "--for=delete", "job/unseen", "--timeout=3m")

	// With this window, only a final state ends the wait.
	job := func(name string) string { return `error_window = "1h"` + "\n" + objectNamed("Job", name) }
	cases := gateCases{
		"fails":               {job("fails"), failsWith("Job $NS/fails has failed", "code 3").showing(acctest.CrashLog)},
		"fails_and_loses_pod": {job("restarts"), failsWith("Job $NS/restarts has failed").showing(acctest.CrashLog)},
		"succeeds_and_goes":   {arguments: job("brief")},
		"fails_and_goes":      {job("brief-failure"), failsWith("Job $NS/brief-failure has failed")},
		"went_unseen":         {soonTimeout + job("unseen"), failsWith("Timed out", "Job $NS/unseen is missing")},
		"released_by_a_queue": {arguments: job("queued")},
		"cannot_start":        {shortWindow + objectNamed("Job", "pull"), failsWith("Job $NS/pull is failing", acctest.UnpullableImage)},
	}
	c.Apply(amended(t, acctest.Succeeds(1).Job("queued", "Never", 0), "spec: {suspend: true}") + acctest.PullFails().Job("pull", "Never", 0))
	apply := newGateDir(t, c, cases.config()).start()
	apply.awaitProgress("Job $NS/queued is suspended", "Job $NS/brief is missing", "Job $NS/brief-failure is missing", "Job $NS/restarts is missing")

	c.Apply(strings.Join([]string{
		acctest.Crashes().Job("fails", "Never", 0), acctest.Crashes().Job("restarts", "OnFailure", 2),
		fleeting(acctest.Succeeds(0).Job("brief", "Never", 0)), fleeting(acctest.Crashes().Job("brief-failure", "Never", 0)),
	}, ""))
	c.Kubectl("patch", "job/queued", "--patch", "spec: {suspend: false}")
	cases.check(apply.finish())
}

func TestAccOldPodsAreWaitedFor(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	c.Apply(acctest.ReadyAfter(0).Deployment("web", 1))
	c.Kubectl("rollout", "status", "deployment/web")
	old := "pod/" + c.Kubectl("get", "pods", "--output=jsonpath={.items[0].metadata.name}")
	c.Kubectl("patch", old, "--patch", "metadata: {"+heldByFinalizer+"}")
	t.Cleanup(func() { dropFinalizers(c, old) })
	c.Apply(acctest.ReadyAfter(0).WithImage(acctest.NextImage()).Deployment("web", 1))
	c.Kubectl("rollout", "status", "deployment/web")

	web := objectNamed("Deployment", "web")
	apply := newGateDir(t, c, readyGate("web", web, "wait_for_old_pods = true")+readyGate("usual", web, `title = "usual"`)).start()
	apply.awaitProgress("1 old pod still to go", "(1 of 1 ready) [usual]")
	apply.staysHeld(time.Second)
	dropFinalizers(c, old)
	apply.finish().succeeded()
}

func TestAccADaemonSetPassesWithADeadNodeIfThatIsAllowed(t *testing.T) {
	t.Parallel()
	c := acctest.NewPrivateCluster(t).Cluster
	c.Apply("{apiVersion: v1, kind: Node, metadata: {name: dead}}\n" + withPodSpec(t, acctest.ReadyAfter(0).DaemonSet("agent"), "{tolerations: [{operator: Exists}]}"))
	awaitKubectl(t, c, "get daemonset/agent --output=jsonpath={.status.numberAvailable}/{.status.currentNumberScheduled}", "1/2")
	agent := func(allowed string) string { return objectNamed("DaemonSet", "agent", "max_unready_pods = "+allowed) }
	gateCases{
		"count":        {agent("1"), wantVerdict{}.warns("max_unready_pods lets through 1 pod", "agent-")},
		"percentage":   {agent(`"50%"`), wantVerdict{}.warns("agent-")},
		"rounded_down": {soonTimeout + agent(`"49%"`), failsWith("Timed out").showing("Node dead")},
	}.run(t, c)
}
