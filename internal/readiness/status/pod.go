package status

import (
	"cmp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"terraform-provider-k8s/internal/readiness/kube"
)

// Pod is what the rules need of a pod, read once so that its owner can be judged cheaply.
type Pod struct {
	kube.Key
	UID     types.UID
	Labels  map[string]string
	Created time.Time
	// Result judges the pod as if it had no owner.
	Result Result
	// Replaceable is set on a pod that is evicted, preempted or being deleted. Its controller
	// makes another, so it says nothing of its owner.
	Replaceable bool
	// Finished is set in the Succeeded and Failed phases.
	Finished bool
	// Blamed is the container that the verdict is about, if any.
	Blamed Container
	// Exited is a container that has crashed, even if it is running again, and Exit says how.
	Exited Container
	Exit   string
	// Restarts is the sum over all containers.
	Restarts int32
	// LastCrash is when a container last crashed that had crashed before.
	LastCrash time.Time
	// Unproven is the latest start of a running container whose being Ready proves little,
	// because it has no probe or has restarted. It is zero if there is none.
	Unproven time.Time

	// Running is its first container that runs, if any.
	Running Container

	node   string
	claims []string
}

// Container names a container that is in trouble.
type Container struct {
	Name     string
	Restarts int32
	// Crashed is set when the trouble is an exit. With that or Running, there is a log to read.
	Crashed, Running bool
	// Previous is set when that exit belongs to the run before the current one.
	Previous bool
	// Stopped is set when that exit may be the kubelet's doing, after a liveness or startup probe failed.
	Stopped bool

	pullError         string
	exitCode          int32
	neverRan, sidecar bool
}

// Fault is equal for pods that fail alike.
type Fault struct {
	reason, container string
	exitCode          int32
}

// Fault says what is wrong with the pod. The pods of one crash loop are seldom in step, so a first
// crash is the same fault as a later one.
func (p *Pod) Fault() Fault {
	f := Fault{p.Result.Reason, p.Blamed.Name, p.Blamed.exitCode}
	if f.reason == reasonCrashed {
		f.reason = reasonCrashLoop
	}
	return f
}

func podRule(obj *unstructured.Unstructured) Result {
	return ReadPod(obj, nil).Result
}

// barePodRule judges a pod that is asked for by itself, and not as a part of its workload.
func barePodRule(s scope, obj *Object) ResourceStatus {
	owner := metav1.GetControllerOfNoCopy(obj)
	if owner != nil && owner.Kind == KindJob.Kind && obj.Own().State == Failed {
		// A selector also matches a Job's failed attempts, whose meaning is for the Job to say.
		switch job, read := s.Get(kube.Jobs, kube.Key{Namespace: obj.GetNamespace(), Name: owner.Name}); {
		case !read.OK() && !read.Forbidden():
			return read.ResourceStatus()
		case job != nil && job.GetUID() == owner.UID && job.Own().State >= Progressing:
			return obj.node(Is(job.Own().State, "Retried", "it failed, and its Job %s is %s", owner.Name, job.Own().State))
		}
	}
	n := workloadRule(s, obj)
	if n.State == Ready && !obj.Pod.Finished {
		n.Result = Worse(n.Result, typed(resizeRule)(obj.Unstructured))
	}
	return n
}

// resizeRule holds a pod that does not have the resources in its spec. It stays Ready meanwhile.
func resizeRule(pod *corev1.Pod) Result {
	pending, running := podCondition(pod, corev1.PodResizePending), podCondition(pod, corev1.PodResizeInProgress)
	switch {
	case pending.Status == corev1.ConditionTrue && pending.Reason == corev1.PodReasonInfeasible:
		return Is(Failing, "ResizeInfeasible", "%s", detail("its node cannot resize it", pending.Message))
	case running.Status == corev1.ConditionTrue && running.Reason == corev1.PodReasonError:
		return Is(Failing, "ResizeError", "%s", detail("its resize has failed", running.Message))
	case pending.Status == corev1.ConditionTrue, running.Status == corev1.ConditionTrue:
		return Is(Progressing, "Resizing", "%s", detail("it is being resized", pending.Message))
	}
	return Result{State: Ready}
}

// ReadPod judges a pod. It is ready by its Ready condition, or once it has succeeded. before is
// the same pod as last read, or nil: older kubelets drop the registry's message while backing off.
func ReadPod(obj *unstructured.Unstructured, before *Pod) *Pod {
	p := &Pod{Key: kube.KeyOf(obj), UID: obj.GetUID()}
	var pod corev1.Pod
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &pod); err != nil {
		p.Result = malformedObject(obj, err)
		return p
	}
	p.Labels, p.Created, p.claims = pod.Labels, pod.CreationTimestamp.Time, claimsOf(&pod)
	p.node = nodeOf(&pod)
	p.Finished = pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
	p.Replaceable = pod.DeletionTimestamp != nil || podDisrupted(&pod)

	var pullError string
	if before != nil && before.UID == p.UID {
		pullError = before.Blamed.pullError
	}
	trouble := p.readContainers(&pod, pullError)
	p.Result = podVerdict(&pod, trouble)
	if v, behind := Unobserved(obj); behind && !p.Finished { // its image was changed in place
		p.Result, p.Blamed = v, Container{}
	}
	if v, deleting := Deleting(obj); deleting {
		p.Result = v
	}
	return p
}

// readContainers fills in what the containers show, and returns the worst of their verdicts.
func (p *Pod) readContainers(pod *corev1.Pod, pullError string) Result {
	worst, containers := Result{State: Ready}, containersOf(pod)
	// A busy kubelet notices a start seconds late, and only then begins its liveness probe. With no
	// other probe to wait for, that is when the containers became ready.
	var noticed time.Time
	if !slices.ContainsFunc(containers, func(c containerStatus) bool { return c.probed }) {
		noticed = podCondition(pod, corev1.ContainersReady).LastTransitionTime.Time
	}
	for _, c := range containers {
		p.Restarts += c.RestartCount
		if at, ok := c.crashedAgain(); ok && at.After(p.LastCrash) {
			p.LastCrash = at
		}
		if exit, crashes := c.crash(); exit != nil && (p.Exit == "" || c.role != "sidecar") {
			p.Exited, p.Exit = c.crashed(), c.crashVerdict(Failing, exit, crashes).Message
		}
		if c.State.Running != nil && (p.Running.Name == "" || c.role == "container" && p.Running.sidecar) {
			p.Running = Container{Name: c.Name, Running: true, sidecar: c.role != "container"}
		}
		if c.unproven() {
			// The node's clock may be behind; the pod's creation is on the API server's.
			p.Unproven = slices.MaxFunc([]time.Time{p.Unproven, p.Created, c.State.Running.StartedAt.Time}, time.Time.Compare)
			if c.liveness && noticed.After(p.Unproven) {
				p.Unproven = noticed
			}
		}
		if v, blamed := c.judge(pullError); v.State < worst.State {
			worst, p.Blamed = v, blamed
		}
	}
	return worst
}

func podVerdict(pod *corev1.Pod, trouble Result) Result {
	s := pod.Status
	switch {
	case s.Phase == corev1.PodSucceeded:
		return Is(Ready, "Succeeded", "it has succeeded")
	case s.Phase == corev1.PodFailed && (s.Reason != "" || trouble.State > Failing):
		reason := cmp.Or(s.Reason, "Failed")
		return Is(Failed, reason, "%s", detail(reason, s.Message))
	case s.Phase == corev1.PodFailed:
		trouble.State = Failed
		return trouble
	case trouble.State <= Failing:
		return trouble
	case podCondition(pod, corev1.PodReady).Status == corev1.ConditionTrue:
		return Is(Ready, "Ready", "")
	}
	if c := podCondition(pod, corev1.PodScheduled); c.Status == corev1.ConditionFalse {
		// Not failing: an autoscaler may add a node.
		return Is(Progressing, cmp.Or(c.Reason, "Unschedulable"), "%s", detail("the pod cannot be scheduled", c.Message))
	}
	if trouble.State != Ready {
		return trouble
	}
	if gates := podClosedGates(pod); len(gates) > 0 && s.Phase == corev1.PodRunning {
		return Is(Progressing, "ReadinessGatesNotReady", "the pod waits for readiness gate %s", strings.Join(gates, ", "))
	}
	if s.Phase == corev1.PodRunning {
		return Is(Progressing, "NotReady", "%s", detail("the pod is not ready", podCondition(pod, corev1.PodReady).Message))
	}
	return Is(Progressing, "Pending", "%s", detail("the pod has not started", s.Message))
}

func podCondition(pod *corev1.Pod, name corev1.PodConditionType) corev1.PodCondition {
	for _, c := range pod.Status.Conditions {
		if c.Type == name {
			return c
		}
	}
	return corev1.PodCondition{}
}

func podClosedGates(pod *corev1.Pod) (gates []string) {
	for _, gate := range pod.Spec.ReadinessGates {
		if podCondition(pod, gate.ConditionType).Status != corev1.ConditionTrue {
			gates = append(gates, string(gate.ConditionType))
		}
	}
	return gates
}

func podDisrupted(pod *corev1.Pod) bool {
	if pod.Status.Phase != corev1.PodFailed && pod.Status.Phase != corev1.PodSucceeded {
		return false
	}
	// These owners restart containers in place, so their pod fails only if its node refuses or loses it.
	owner := ptr.Deref(metav1.GetControllerOfNoCopy(pod), metav1.OwnerReference{}).Kind
	return slices.Contains([]string{KindReplicaSet.Kind, KindStatefulSet.Kind, KindDaemonSet.Kind, KindReplicationController.Kind}, owner) ||
		slices.Contains([]string{"Evicted", "Preempting", "Terminated", "NodeShutdown"}, pod.Status.Reason) ||
		podCondition(pod, corev1.DisruptionTarget).Status == corev1.ConditionTrue
}

// nodeOf returns the node that a pod is on, or the only one that it may go to, as a DaemonSet's.
func nodeOf(pod *corev1.Pod) string {
	affinity := ptr.Deref(ptr.Deref(pod.Spec.Affinity, corev1.Affinity{}).NodeAffinity, corev1.NodeAffinity{})
	if terms := ptr.Deref(affinity.RequiredDuringSchedulingIgnoredDuringExecution, corev1.NodeSelector{}).NodeSelectorTerms; len(terms) == 1 {
		for _, field := range terms[0].MatchFields {
			if field.Key == metav1.ObjectNameField && field.Operator == corev1.NodeSelectorOpIn && len(field.Values) == 1 {
				return field.Values[0]
			}
		}
	}
	return pod.Spec.NodeName
}
