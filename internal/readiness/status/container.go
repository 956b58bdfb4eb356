package status

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// containerStatus is a container's status with what its spec says about how to read it.
type containerStatus struct {
	corev1.ContainerStatus
	role     string // "container", "init container" or "sidecar"
	probed   bool
	liveness bool
	// endless is set when even a clean exit is followed by a restart.
	endless bool
}

func containersOf(pod *corev1.Pod) []containerStatus {
	var all []containerStatus
	add := func(specs []corev1.Container, statuses []corev1.ContainerStatus, init bool) {
		for _, s := range statuses {
			c := containerStatus{ContainerStatus: s, role: "container"}
			var spec corev1.Container
			if i := slices.IndexFunc(specs, func(c corev1.Container) bool { return c.Name == s.Name }); i >= 0 {
				spec = specs[i]
			}
			c.probed, c.liveness = containerProbed(spec), spec.LivenessProbe != nil || spec.StartupProbe != nil
			switch {
			case init && containerIsSidecar(spec):
				// A sidecar is stopped when its pod's work is done, which is no crash.
				if pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed {
					continue
				}
				c.role, c.endless = "sidecar", true
			case init:
				c.role = "init container"
			case spec.RestartPolicy != nil:
				c.endless = *spec.RestartPolicy == corev1.ContainerRestartPolicyAlways
			default:
				c.endless = cmp.Or(pod.Spec.RestartPolicy, corev1.RestartPolicyAlways) == corev1.RestartPolicyAlways
			}
			all = append(all, c)
		}
	}
	add(pod.Spec.InitContainers, pod.Status.InitContainerStatuses, true)
	add(pod.Spec.Containers, pod.Status.ContainerStatuses, false)
	return all
}

func containerProbed(c corev1.Container) bool {
	return c.ReadinessProbe != nil || c.StartupProbe != nil
}

func containerIsSidecar(c corev1.Container) bool {
	return c.RestartPolicy != nil && *c.RestartPolicy == corev1.ContainerRestartPolicyAlways
}

func (c containerStatus) unproven() bool {
	return c.State.Running != nil && (!c.probed || c.RestartCount > 0)
}

// crash returns the latest exit that was a crash, and how many there have been. A kubelet shows a
// crash loop as terminated, as waiting, or as running again, so no one state can be relied on.
func (c containerStatus) crash() (*corev1.ContainerStateTerminated, int32) {
	if exit := c.State.Terminated; exit != nil {
		if exit.ExitCode == 0 && !c.endless {
			return nil, 0
		}
		return exit, c.RestartCount + 1
	}
	if c.State.Waiting != nil {
		return c.LastTerminationState.Terminated, c.RestartCount + 1
	}
	return c.LastTerminationState.Terminated, c.RestartCount
}

func (c containerStatus) crashedAgain() (time.Time, bool) {
	exit, count := c.crash()
	if exit == nil || count < 2 {
		return time.Time{}, false
	}
	return exit.FinishedAt.Time, true
}

// judge returns Ready for a container that gives no cause to wait.
func (c containerStatus) judge(pullError string) (Result, Container) {
	blamed := Container{Name: c.Name, Restarts: c.RestartCount, Running: c.State.Running != nil}
	who := c.who()
	exit, crashes := c.crash()
	crashed := func(state State) (Result, Container) {
		return c.crashVerdict(state, exit, crashes), c.crashed()
	}

	switch waiting := c.State.Waiting; {
	case c.State.Terminated != nil && exit != nil:
		return crashed(Failing)
	case c.State.Terminated != nil, c.State.Running != nil && c.Ready:
		return Result{State: Ready}, Container{}
	case c.State.Running != nil && exit != nil && crashes > 1:
		return crashed(Failing)
	case c.State.Running != nil && exit != nil:
		return crashed(Progressing)
	case c.State.Running != nil && c.role == "init container":
		return Is(Progressing, "Initializing", "%s is still running", who), blamed
	case c.State.Running != nil:
		return Is(Progressing, "ProbeNotPassing", "%s is running, but has not passed its probe", who), blamed
	case waiting == nil:
		return Is(Progressing, "ContainerCreating", "%s has not started", who), blamed
	case waiting.Reason == reasonCrashLoop, waiting.Reason == "RunContainerError" && exit != nil:
		return crashed(Failing)
	case waiting.Reason == "ErrImagePull", waiting.Reason == "ImagePullBackOff", waiting.Reason == "RegistryUnavailable":
		blamed.pullError = waiting.Message
		if waiting.Reason == "ImagePullBackOff" {
			blamed.pullError = cmp.Or(pullError, containerBackOffPrefix.ReplaceAllString(waiting.Message, ""))
		}
		return containerPullVerdict(who, c.Image, blamed.pullError), blamed
	default:
		return containerWaitingVerdict(who, waiting), blamed
	}
}

func (c containerStatus) who() string {
	return fmt.Sprintf("%s %q", c.role, c.Name)
}

func (c containerStatus) crashed() Container {
	exit, _ := c.crash()
	blamed := Container{Name: c.Name, Restarts: c.RestartCount, Crashed: true, Previous: c.State.Terminated == nil, Stopped: c.stopped(exit)}
	if exit != nil {
		blamed.exitCode, blamed.neverRan = exit.ExitCode, neverRan(exit)
	}
	return blamed
}

func neverRan(exit *corev1.ContainerStateTerminated) bool {
	return exit.Reason == containerStartError || exit.Reason == "ContainerCannotRun"
}

// stopped goes by the exit code. The status does not say who sent the signal; only events do.
func (c containerStatus) stopped(exit *corev1.ContainerStateTerminated) bool {
	const sigkill, sigterm = 128 + 9, 128 + 15
	return c.liveness && exit != nil && exit.Reason != containerOOMKilled && slices.Contains([]int32{0, sigkill, sigterm}, exit.ExitCode)
}

func (c containerStatus) crashVerdict(state State, exit *corev1.ContainerStateTerminated, crashes int32) Result {
	who := c.who()
	if exit == nil {
		return Is(state, reasonCrashLoop, "%s keeps crashing", who)
	}
	reason, how := reasonCrashLoop, fmt.Sprintf("exit code %d", exit.ExitCode)
	switch {
	case exit.Reason == containerOOMKilled:
		reason, how = exit.Reason, "OOMKilled, "+how
	case neverRan(exit):
		return Is(state, containerStartError, "%s", detail(fmt.Sprintf("%s cannot be started (%s)", who, how), exit.Message))
	case c.stopped(exit):
		how += ", as when its liveness or startup probe fails"
	}
	if crashes > 1 {
		return Is(state, reason, "%s keeps crashing (%s)", who, how)
	}
	if reason == reasonCrashLoop {
		reason = reasonCrashed
	}
	return Is(state, reason, "%s crashed (%s)", who, how)
}

const (
	containerStartError = "StartError"
	containerOOMKilled  = "OOMKilled"
	reasonCrashed       = "Crashed"
	reasonCrashLoop     = "CrashLoopBackOff"
)

var (
	containerBackOffPrefix = regexp.MustCompile(`^Back-off pulling image "[^"]*": (ErrImagePull: )?`)
	// The words of a busy or slow registry. Quoted text is dropped first: it holds the image's name.
	containerQuoted   = regexp.MustCompile(`"[^"]*"`)
	containerSlowPull = regexp.MustCompile(`(?i)QPS exceeded|toomanyrequests|too many requests|rate limit|rate exceeded|` +
		`i/o timeout|handshake timeout|timeout exceeded|timeout awaiting|timed out|deadline exceeded|context canceled`)
)

func containerPullVerdict(who, image, words string) Result {
	if containerSlowPull.MatchString(containerQuoted.ReplaceAllString(words, "")) {
		return Is(Progressing, "SlowImagePull", "%s", detail(fmt.Sprintf("%s is still pulling image %q", who, image), words))
	}
	return Is(Failing, "ErrImagePull", "%s", detail(fmt.Sprintf("%s cannot pull image %q", who, image), words))
}

func containerWaitingVerdict(who string, waiting *corev1.ContainerStateWaiting) Result {
	switch waiting.Reason {
	case "InvalidImageName":
		return Is(Failed, waiting.Reason, "%s", detail(who+" has a malformed image name", waiting.Message))
	case "CreateContainerConfigError", "CreateContainerError", "RunContainerError", "ErrImageNeverPull",
		"ImageInspectError", "SignatureValidationFailed", "PreCreateHookError", "PreStartHookError", "PostStartHookError":
		return Is(Failing, waiting.Reason, "%s", detail(who+" cannot be started", cmp.Or(waiting.Message, waiting.Reason)))
	}
	reason := cmp.Or(waiting.Reason, "ContainerCreating")
	return Is(Progressing, reason, "%s", detail(fmt.Sprintf("%s has not started (%s)", who, reason), waiting.Message))
}
