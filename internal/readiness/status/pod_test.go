package status

import (
	"fmt"
	"testing"
)

func builtinContainer(spec, status string) string {
	return fmt.Sprintf(`spec: {containers: [{name: app, %s}]}, status: {phase: Running, containerStatuses: [{name: app, image: web, %s}]}`, spec, status)
}

func TestPods(t *testing.T) {
	const (
		pod     = "v1 Pod"
		exited  = `lastState: {terminated: {exitCode: 3}}`
		running = `state: {running: {}}, `
	)
	c := builtinContainer
	waiting := func(reason, message string) string {
		return c(``, fmt.Sprintf(`state: {waiting: {reason: %s, message: %q}}`, reason, message))
	}
	initial := func(spec, state string) string {
		return fmt.Sprintf(`spec: {initContainers: [{name: setup, %s}]}, status: {initContainerStatuses: [{name: setup, state: %s}]}`, spec, state)
	}
	builtinCheck(t, []builtinCase{
		{"succeeded", pod, `status: {phase: Succeeded}`, Ready, ""},
		{"failed", pod, `spec: {restartPolicy: Never}, status: {phase: Failed, containerStatuses: [{name: app, state: {terminated: {exitCode: 2}}}]}`, Failed, "exit code 2"},
		{"evicted", pod, `status: {phase: Failed, reason: Evicted, message: low on memory}`, Failed, "low on memory"},
		{"running once", pod, `spec: {restartPolicy: Never}, ` + builtinCondition(`type: Ready, status: "True"`), Ready, ""},
		{"running once and not Ready", pod, `spec: {restartPolicy: Never}, status: {phase: Running}`, Progressing, ""},

		{"terminated", pod, c(``, `restartCount: 2, state: {terminated: {exitCode: 3}}`), Failing, `"app" keeps crashing (exit code 3)`},
		{"backing off", pod, c(``, `restartCount: 2, state: {waiting: {reason: CrashLoopBackOff}}, `+exited), Failing, "keeps crashing (exit code 3)"},
		{"between crashes", pod, c(``, `restartCount: 2, `+running+exited), Failing, "exit code 3"},
		{"exits cleanly and is restarted", pod, c(``, `state: {terminated: {exitCode: 0}}`), Failing, "exit code 0"},
		{"starting slowly after one crash", pod, c(``, `restartCount: 1, `+running+exited), Progressing, ""},
		{"running well after two crashes", pod, `status: {conditions: [{type: Ready, status: "True"}],
		  containerStatuses: [{ready: true, restartCount: 2, ` + running + exited + `}]}`, Ready, ""},
		{"out of memory", pod, c(``, `state: {terminated: {exitCode: 137, reason: OOMKilled}}`), Failing, "(OOMKilled, exit code 137)"},
		{"killed by its probe", pod, c(`livenessProbe: {}`, `state: {terminated: {exitCode: 137}}`), Failing, "liveness"},
		{"no such command", pod, c(``, `state: {terminated: {exitCode: 128, reason: StartError, message: not found}}`), Failing, "not found"},
		{"init container crashes", pod, initial(``, `{terminated: {exitCode: 1}}`), Failing, `init container "setup"`},
		{"init container is done", pod, initial(``, `{terminated: {exitCode: 0}}`), Progressing, ""},
		{"sidecar exits", pod, initial(`restartPolicy: Always`, `{terminated: {exitCode: 0}}`), Failing, `sidecar "setup"`},

		{"pull fails", pod, waiting("ErrImagePull", "manifest unknown"), Failing, `ErrImagePull: container "app" cannot pull image "web": manifest unknown`},
		{"pull backs off", pod, waiting("ImagePullBackOff", `Back-off pulling image "web": ErrImagePull: manifest unknown`), Failing,
			`ErrImagePull: container "app" cannot pull image "web": manifest unknown`},
		{"pull is throttled", pod, waiting("ErrImagePull", "429 Too Many Requests"), Progressing, ""},
		{"pull times out", pod, waiting("ErrImagePull", "dial tcp: i/o timeout"), Progressing, ""},
		{"image is named like a throttle", pod, waiting("ErrImagePull", `failed to resolve "toomanyrequests:1": not found`), Failing, ""},
		{"malformed image", pod, waiting("InvalidImageName", ""), Failed, ""},
		{"missing Secret", pod, waiting("CreateContainerConfigError", `secret "db" not found`), Failing, `secret "db"`},
		{"creating", pod, waiting("ContainerCreating", ""), Progressing, ""},

		{"resize is infeasible", pod, builtinCondition(`type: Ready, status: "True"}, {type: PodResizePending, status: "True", reason: Infeasible`), Failing, "resize"},
		{"resize is deferred", pod, builtinCondition(`type: Ready, status: "True"}, {type: PodResizePending, status: "True", reason: Deferred`), Progressing, ""},
		{"unschedulable", pod, builtinCondition(`type: PodScheduled, status: "False", message: 0/3 nodes`), Progressing, "0/3 nodes"},
		{"probe not passing", pod, c(`readinessProbe: {}`, running), Progressing, "probe"},
		{"readiness gate", pod, `spec: {readinessGates: [{conditionType: x.io/lb}]}, status: {phase: Running}`, Progressing, "x.io/lb"},
	})
}

func TestAPodChangedInPlaceWaitsForItsKubelet(t *testing.T) {
	pod := builtinPod(t, `generation: 2`, `status: {observedGeneration: 1, conditions: [{type: Ready, status: "True"}]}`)
	if pod.Result.Reason != "GenerationNotObserved" {
		t.Errorf("got %+v", pod.Result)
	}
}

func TestAThrottledPullStaysProgressingWhileItBacksOff(t *testing.T) {
	throttled := builtinPod(t, `uid: a`, builtinContainer(``, `state: {waiting: {reason: ErrImagePull, message: pull QPS exceeded}}`))
	backingOff := builtinObject(t, "v1 Pod", `metadata: {uid: a}, `+builtinContainer(``, `state: {waiting: {reason: ImagePullBackOff, message: Back-off}}`))
	if v := ReadPod(backingOff, throttled).Result; v != throttled.Result || v.State != Progressing {
		t.Errorf("got %+v, want %+v", v, throttled.Result)
	}
}

func TestALivenessProbeRunsFromWhenTheKubeletNoticedTheStart(t *testing.T) {
	const status = `status: {conditions: [{type: ContainersReady, status: "True", lastTransitionTime: "2026-01-01T00:00:09Z"}],
	  containerStatuses: [{name: app, state: {running: {startedAt: "2026-01-01T00:00:01Z"}}}, {name: other}]}`
	for containers, want := range map[string]int{
		`{name: app, livenessProbe: {}}`: 9,
		`{name: app}`:                    1,
		`{name: app, livenessProbe: {}}, {name: other, readinessProbe: {}}`: 1,
	} {
		if got := builtinPod(t, "", "spec: {containers: ["+containers+"]}, "+status).Unproven.Second(); got != want {
			t.Errorf("%s is unproven from second %d, want %d", containers, got, want)
		}
	}
}
