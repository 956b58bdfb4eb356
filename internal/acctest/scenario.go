package acctest

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
)

// What the scenarios leave for a test to find.
const (
	// CrashLog is the line that a failing container prints.
	CrashLog = "FATAL: DATABASE_URL is not set"
	// CrashCode is the code that it exits with.
	CrashCode = 3
	// UnpullableImage is in a registry that cannot exist.
	UnpullableImage = "registry.invalid/shop/web:1"
	// MalformedImage is not an image reference.
	MalformedImage = "Not An Image"
)

const (
	annotationPrefix = "scenario.test/"
	// A shell that is process 1 ignores SIGTERM unless it traps it.
	idle = "trap exit TERM; sleep 86400 & wait"
)

// Image is the image that scenarios run, which needs only a shell: K8S_TEST_IMAGE, or busybox.
func Image() string { return cmp.Or(os.Getenv("K8S_TEST_IMAGE"), "busybox:1.36") }

// NextImage is another such image, for a rollout: K8S_TEST_IMAGE_NEXT, or a later busybox.
func NextImage() string { return cmp.Or(os.Getenv("K8S_TEST_IMAGE_NEXT"), "busybox:1.37") }

// Scenario is how a pod behaves, told twice: as shell commands for a real node, and as annotations
// for the simulated one. Its container is "app". Methods such as [Scenario.Deployment] make YAML.
type Scenario struct {
	image, log string
	// script prints $LOG where the scenario logs a failure.
	script, initScript string
	probe, secret      string
	annotations        map[string]string
}

// Healthy starts and stays up. It has no probe.
func Healthy() Scenario { return Scenario{script: "echo started; " + idle} }

// ReadyAfter has a readiness probe that passes this many seconds after the start.
func ReadyAfter(seconds int) Scenario {
	script := fmt.Sprintf("echo started; sleep %d; touch /tmp/ready; %s", seconds, idle)
	return Scenario{script: script, probe: "test -f /tmp/ready"}.with("ready-seconds", strconv.Itoa(seconds))
}

// NeverReady stays up with a readiness probe that never passes.
func NeverReady() Scenario {
	return Scenario{script: Healthy().script, probe: "false"}.with("ready-seconds", "never")
}

// Crashes prints [CrashLog] and exits with [CrashCode] at once. In a Job, it is a pod that fails.
func Crashes() Scenario {
	return Scenario{script: fmt.Sprintf(`echo "$LOG"; exit %d`, CrashCode), log: CrashLog}.
		with("exit-code", strconv.Itoa(CrashCode))
}

// CrashesAfter is [Crashes] some seconds after each start. With no probe, it is Ready until then.
func CrashesAfter(seconds int) Scenario { return Crashes().after(seconds) }

// Recovers is [Crashes] for the first few starts in each pod, and then [Healthy].
func Recovers(crashes int) Scenario {
	s := Crashes().with("crashes", strconv.Itoa(crashes))
	s.script = fmt.Sprintf("echo >>/tmp/starts; if [ $(wc -l </tmp/starts) -le %d ]; then %s; fi; %s", crashes, s.script, idle)
	return s
}

// InitCrashes has an init container, "setup", that [Crashes].
func InitCrashes() Scenario {
	s := Crashes().with("init", "true")
	s.initScript, s.script = s.script, Healthy().script
	return s
}

// Succeeds exits with code 0 after this many seconds. It is for Jobs, short or long.
func Succeeds(seconds int) Scenario {
	return Scenario{script: "echo started"}.with("exit-code", "0").after(seconds)
}

// PullFails has [UnpullableImage].
func PullFails() Scenario { return Healthy().WithImage(UnpullableImage) }

// BadImageName has [MalformedImage].
func BadImageName() Scenario { return Healthy().WithImage(MalformedImage) }

// NeedsSecret cannot start until [Cluster.ProvideSecret] is called with this name.
func NeedsSecret(name string) Scenario {
	s := Healthy().with("missing-secret", name)
	s.secret = name
	return s
}

// ProvideSecret lets the pods of [NeedsSecret] that exist by now start.
func (c *Cluster) ProvideSecret(name string) {
	c.t.Helper()
	c.Kubectl("create", "secret", "generic", name, "--from-literal=KEY=value")
	// The simulated node sees pods alone.
	c.Kubectl("annotate", "pods", "--all", annotationPrefix+"missing-secret-")
}

// WithImage returns the scenario with another image, such as [NextImage].
func (s Scenario) WithImage(image string) Scenario {
	s.image = image
	return s
}

// WithLog returns a crashing scenario that prints these lines in place of [CrashLog].
func (s Scenario) WithLog(t testing.TB, lines ...string) Scenario {
	t.Helper()
	Require(t)
	s.log = strings.Join(lines, "\n")
	var records strings.Builder
	for line := range strings.SplitSeq(s.log, "\n") {
		fmt.Fprintf(&records, "2026-01-01T00:00:00.000000000Z stdout F %s\n", line)
	}
	// The path is part of the pod template, so the same log must give the same path.
	path := filepath.Join(scratch, fmt.Sprintf("%x.log", sha256.Sum256([]byte(t.Name()+s.log))))
	must(t, os.WriteFile(path, []byte(records.String()), 0o600))
	return s.with("log-file", path)
}

func (s Scenario) after(seconds int) Scenario {
	s.script = fmt.Sprintf("sleep %d; %s", seconds, s.script)
	return s.with("run-seconds", strconv.Itoa(seconds))
}

func (s Scenario) with(key, value string) Scenario {
	annotations := map[string]string{}
	maps.Copy(annotations, s.annotations)
	annotations[annotationPrefix+key] = value
	s.annotations = annotations
	return s
}

func (s Scenario) podSpec(restart corev1.RestartPolicy) corev1.PodSpec {
	app := s.container("app", s.script)
	if s.probe != "" {
		app.ReadinessProbe = &corev1.Probe{
			ProbeHandler:  corev1.ProbeHandler{Exec: &corev1.ExecAction{Command: []string{"sh", "-c", s.probe}}},
			PeriodSeconds: 1,
			// The default of 1 s fails a healthy container on a busy node.
			TimeoutSeconds: 10,
		}
	}
	if s.secret != "" {
		ref := corev1.LocalObjectReference{Name: s.secret}
		app.EnvFrom = []corev1.EnvFromSource{{SecretRef: &corev1.SecretEnvSource{LocalObjectReference: ref}}}
	}
	spec := corev1.PodSpec{
		Containers:                    []corev1.Container{app},
		RestartPolicy:                 restart,
		TerminationGracePeriodSeconds: new(int64(1)),
		// Unlike the container's own files, a volume lasts through restarts.
		Volumes: []corev1.Volume{{Name: "tmp", VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}}},
	}
	if s.initScript != "" {
		spec.InitContainers = []corev1.Container{s.container("setup", s.initScript)}
	}
	return spec
}

func (s Scenario) container(name, script string) corev1.Container {
	container := corev1.Container{
		Name:         name,
		Image:        cmp.Or(s.image, Image()),
		Command:      []string{"sh", "-c", script},
		VolumeMounts: []corev1.VolumeMount{{Name: "tmp", MountPath: "/tmp"}},
	}
	if s.log != "" {
		container.Env = []corev1.EnvVar{{Name: "LOG", Value: s.log}}
	}
	return container
}
