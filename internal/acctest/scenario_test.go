package acctest

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/dynamic"
)

// The expectations are those of a real kubelet. Running this test on both kinds of node is what
// keeps the simulated one honest.
func TestAccScenariosLookAsTheyDoOnARealNode(t *testing.T) {
	t.Parallel()
	c := New(t)
	cases := map[string]struct {
		scenario Scenario
		restart  corev1.RestartPolicy
		// want is seen in this order. A kubelet may report more in between.
		want []string
		// never is in no status.
		never string
		log   string
		event string
	}{
		"healthy":     {scenario: Healthy(), want: []string{"Running running/0 ready"}, never: "/1", log: "started"},
		"slow":        {scenario: ReadyAfter(8), want: []string{"Running running/0", "Running running/0 ready"}},
		"never-ready": {scenario: NeverReady(), want: []string{"Running running/0"}, never: "ready", event: "Unhealthy"},
		"crashes": {
			scenario: Crashes(), log: CrashLog, event: "BackOff",
			want: []string{"Running Error(3)/1 after 3", "Running Error(3)/2 after 3", "Running CrashLoopBackOff/2 after 3"},
		},
		"crashes-late": {
			scenario: CrashesAfter(20), // a kubelet that is starting many pods may never report a shorter run
			want:     []string{"Running running/0 ready", "Running running/1 after 3 ready", "Running Error(3)/1 after 3", "Running running/2 after 3 ready"},
		},
		"recovers": {scenario: Recovers(2), want: []string{"Running Error(3)/1 after 3", "Running running/2 after 3 ready"}, never: "/3"},
		"init":     {scenario: InitCrashes(), want: []string{"Pending Error(3)/1 after 3", "Pending Error(3)/2 after 3"}, never: "Running"},
		"pull": {
			scenario: PullFails(), never: "Running", event: "Failed",
			want: []string{"Pending ErrImagePull/0", "Pending ImagePullBackOff/0", "Pending ErrImagePull/0"},
		},
		"malformed": {scenario: BadImageName(), want: []string{"Pending InvalidImageName/0"}, never: "Running"},
		"secret":    {scenario: NeedsSecret("absent"), want: []string{"Pending CreateContainerConfigError/0"}, never: "Running"},
		"succeeds":  {scenario: Succeeds(20), restart: "Never", want: []string{"Running running/0 ready", "Succeeded Completed(0)/0"}},
		"fails": {
			scenario: Crashes().WithLog(t, "one", "two"), restart: "Never",
			want: []string{"Failed Error(3)/0"}, never: "/1", log: "one\ntwo",
		},
		"retries": {scenario: Crashes(), restart: "OnFailure", want: []string{"Running Error(3)/2 after 3"}, never: "Failed"},
	}

	ctx, cancel := context.WithTimeout(t.Context(), 4*time.Minute)
	defer cancel()
	client, err := dynamic.NewForConfig(c.RESTConfig())
	must(t, err)
	watch, err := client.Resource(corev1.SchemeGroupVersion.WithResource("pods")).Namespace(c.Namespace).
		Watch(ctx, metav1.ListOptions{ResourceVersion: "0"})
	must(t, err)
	defer watch.Stop()

	var manifest string
	awaited := map[string][]string{}
	for name, tc := range cases {
		manifest += tc.scenario.Pod(name, tc.restart)
		awaited[name] = tc.want
	}
	c.Apply(manifest)

	seen := map[string][]string{}
	for len(awaited) > 0 {
		object, ok := (<-watch.ResultChan()).Object.(*unstructured.Unstructured)
		if !ok {
			t.Fatalf("Never saw %q\namong %q", awaited, seen)
		}
		var pod corev1.Pod
		must(t, runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &pod))
		status := describe(pod.Status)
		seen[pod.Name] = append(seen[pod.Name], status)
		if never := cases[pod.Name].never; never != "" && strings.Contains(status, never) {
			t.Errorf("Pod %s must never be %q: %q", pod.Name, never, seen[pod.Name])
		}
		// A kubelet collects dead containers once a minute, and with them the exit before the last.
		collected := strings.Contains(status, "Error(")
		if want := awaited[pod.Name]; len(want) > 0 && (want[0] == status || collected && strings.HasPrefix(want[0], status+" after")) {
			if awaited[pod.Name] = want[1:]; len(want) == 1 {
				delete(awaited, pod.Name)
			}
		}
	}

	events := strings.Fields(c.Kubectl("get", "events", "--field-selector=type=Warning",
		"--output=jsonpath={range .items[*]}{.involvedObject.name}/{.reason} {end}"))
	for name, tc := range cases {
		if tc.event != "" && !slices.Contains(events, name+"/"+tc.event) {
			t.Errorf("Pod %s has no %s event among %q", name, tc.event, events)
		}
		if tc.log == "" {
			continue
		}
		if log := c.Kubectl("logs", name); log != tc.log+"\n" {
			t.Errorf("Pod %s logged %q, want %q", name, log, tc.log)
		}
	}

	c.ProvideSecret("absent")
	c.Kubectl("wait", "--for=condition=Ready", "pod/secret", "--timeout=2m")
}

// describe gives the phase, and the first container's state, restarts and last exit code.
func describe(pod corev1.PodStatus) string {
	containers := slices.Concat(pod.InitContainerStatuses, pod.ContainerStatuses)
	if len(containers) == 0 {
		return string(pod.Phase)
	}
	c, state := containers[0], "running"
	if waiting := c.State.Waiting; waiting != nil {
		state = waiting.Reason
	} else if ended := c.State.Terminated; ended != nil {
		state = fmt.Sprintf("%s(%d)", ended.Reason, ended.ExitCode)
	}
	text := fmt.Sprintf("%s %s/%d", pod.Phase, state, c.RestartCount)
	if last := c.LastTerminationState.Terminated; last != nil {
		text += fmt.Sprintf(" after %d", last.ExitCode)
	}
	if slices.ContainsFunc(pod.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
	}) {
		text += " ready"
	}
	return text
}

func TestAccControllersActOnTheScenarios(t *testing.T) {
	t.Parallel()
	c := New(t)
	c.Apply(Healthy().Deployment("web", 2) + Healthy().StatefulSet("db", 2) + Healthy().DaemonSet("agent") +
		Succeeds(1).Job("done", "Never", 0) + Crashes().Job("never", "Never", 0) + Crashes().Job("on-failure", "OnFailure", 1))
	c.Apply(Healthy().WithImage(NextImage()).Deployment("web", 2))

	for _, workload := range []string{"deployment/web", "statefulset/db", "daemonset/agent"} {
		c.Kubectl("rollout", "status", workload, "--timeout=3m")
	}
	c.Kubectl("wait", "--for=condition=Complete", "job/done", "--timeout=3m")
	c.Kubectl("wait", "--for=condition=Failed", "job/never", "job/on-failure", "--timeout=3m")
}
