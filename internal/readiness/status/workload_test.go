package status

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

func builtinWorkload(spec, status string) string {
	return fmt.Sprintf(`metadata: {generation: 2}, spec: {%s}, status: {observedGeneration: 2, %s}`, spec, status)
}

func TestWorkloadsByTheirOwnStatus(t *testing.T) {
	const (
		deployment = "apps/v1 Deployment"
		stateful   = "apps/v1 StatefulSet"
		daemon     = "apps/v1 DaemonSet"
		job        = "batch/v1 Job"
		done       = `replicas: 1, updatedReplicas: 1, availableReplicas: 1`
		available  = `, conditions: [{type: Available, status: "True"}]`
		deadline   = `conditions: [{type: Available, status: "False"}, {type: Progressing, status: "False", reason: ProgressDeadlineExceeded}]`
		deleted    = `metadata: {deletionTimestamp: "2026-01-01T00:00:00Z"}, `
	)
	w := builtinWorkload
	builtinCheck(t, []builtinCase{
		{"rolled out", deployment, w(``, done), Ready, ""},
		{"no status", deployment, `metadata: {generation: 1}`, Progressing, ""},
		{"ready a generation ago", deployment, `metadata: {generation: 3}, status: {observedGeneration: 2, ` + done + `}`, Progressing, "2, and not yet generation 3"},
		{"failing a generation ago", deployment, `metadata: {generation: 3}, status: {observedGeneration: 2, ` + deadline + `}`, Progressing, ""},
		{"available on the old pod", deployment, w(``, `replicas: 2, updatedReplicas: 1, availableReplicas: 1`+available), Progressing, "0 of 1 updated"},
		{"old pod still there", deployment, w(``, `replicas: 2, updatedReplicas: 1, availableReplicas: 2`), Progressing, "1 old pod"},
		{"available with no pod", deployment, w(``, `replicas: 1, updatedReplicas: 1`+available), Progressing, ""},
		{"past its deadline", deployment, w(``, deadline), Failing, "Available=False, Progressing=False"},
		{"over quota", deployment, w(``, `conditions: [{type: ReplicaFailure, status: "True", message: exceeded quota}]`), Failing, "exceeded quota"},
		{"scaled to zero", deployment, w(`replicas: 0`, ``), Ready, "ScaledToZero"},
		{"scaling to zero", deployment, w(`replicas: 0`, done), Progressing, ""},
		{"just scaled up", deployment, w(`replicas: 2`, done), Progressing, ""},
		{"paused when rolled out", deployment, w(`paused: true`, done), Ready, ""},
		{"paused with work left", deployment, w(`paused: true`, `replicas: 1`), Suspended, "paused"},

		{"StatefulSet", stateful, w(`replicas: 3`, `replicas: 3, readyReplicas: 3, updatedReplicas: 3`), Ready, ""},
		{"StatefulSet on old pods", stateful, w(`replicas: 3`, `replicas: 3, readyReplicas: 3, updatedReplicas: 2`), Progressing, "2 of 3"},
		{"partition", stateful, w(`replicas: 3, updateStrategy: {rollingUpdate: {partition: 2}}`, `replicas: 3, readyReplicas: 3, updatedReplicas: 1`), Ready, ""},
		{"partition not reached", stateful, w(`replicas: 3, updateStrategy: {rollingUpdate: {partition: 2}}`, `replicas: 3, readyReplicas: 3`), Progressing, ""},
		{"partition above replicas", stateful, w(`updateStrategy: {rollingUpdate: {partition: 5}}`, `replicas: 1, readyReplicas: 1`), Ready, ""},
		{"StatefulSet OnDelete", stateful, w(`updateStrategy: {type: OnDelete}`, `replicas: 1, readyReplicas: 1`), Ready, "1 on an old revision"},
		{"minReadySeconds", stateful, w(`minReadySeconds: 5`, `replicas: 1, readyReplicas: 1, updatedReplicas: 1`), Progressing, ""},

		{"DaemonSet", daemon, w(``, `desiredNumberScheduled: 2, updatedNumberScheduled: 2, numberAvailable: 2`), Ready, ""},
		{"DaemonSet on old pods", daemon, w(``, `desiredNumberScheduled: 2, updatedNumberScheduled: 1, numberAvailable: 2`), Progressing, ""},
		{"DaemonSet OnDelete", daemon, w(`updateStrategy: {type: OnDelete}`, `desiredNumberScheduled: 2, numberAvailable: 2`), Ready, "2 on an old revision"},
		{"DaemonSet with no node", daemon, w(``, ``), Ready, "warning: it matches no node"},
		{"DaemonSet with no status", daemon, `metadata: {generation: 1}`, Progressing, ""},

		{"ReplicaSet", "apps/v1 ReplicaSet", w(``, `replicas: 1, availableReplicas: 1`), Ready, ""},
		{"ReplicationController", "v1 ReplicationController", w(`replicas: 2`, `replicas: 2, availableReplicas: 1`), Progressing, "1 of 2"},

		{"running Job", job, `status: {active: 1, failed: 2}`, Progressing, "2 failed attempts"},
		{"Job that will succeed", job, builtinCondition(`type: SuccessCriteriaMet, status: "True"`), Progressing, ""},
		{"Job that will fail", job, builtinCondition(`type: FailureTarget, status: "True", reason: DeadlineExceeded`), Failed, "DeadlineExceeded"},
		{"complete Job being deleted", job, deleted + builtinCondition(`type: Complete, status: "True"`), Ready, ""},
		{"failed Job being deleted", job, deleted + builtinCondition(`type: Failed, status: "True"`), Failed, ""},
		{"running Job being deleted", job, deleted + `status: {active: 1}`, Terminating, ""},
		{"suspended Job", job, `spec: {suspend: true}`, Suspended, ""},
	})
}

func builtinPod(t *testing.T, metadata, body string) *Pod {
	return ReadPod(builtinObject(t, "v1 Pod", `metadata: {`+metadata+`}, `+body), nil)
}

func TestPodsExplainTheirOwner(t *testing.T) {
	crashing := builtinContainer(``, `state: {terminated: {exitCode: 1}}`)
	noSecret := builtinContainer(``, `state: {waiting: {reason: CreateContainerConfigError}}`)
	const stateful, job = "apps/v1 StatefulSet", "batch/v1 Job"
	const current, old = `labels: {controller-revision-hash: new}`, `labels: {controller-revision-hash: old}`
	for _, c := range []struct {
		name, kind, metadata, pod string
		want                      State
	}{
		{"a current pod crashes", stateful, current, crashing, Failing},
		{"an old pod crashes, and is never replaced", stateful, old, crashing, Failing},
		{"an old pod crashes, and will be replaced", stateful, old + `, name: parallel`, crashing, Progressing},
		{"a terminating pod exits", stateful, current + `, deletionTimestamp: "2026-01-01T00:00:00Z"`, crashing, Progressing},
		{"a pod is evicted", stateful, current, `status: {phase: Failed, reason: Evicted}`, Progressing},
		{"a pod is preempted", job, ``, `status: {phase: Failed, conditions: [{type: DisruptionTarget, status: "True"}]}`, Progressing},
		{"a Job's pod exits", job, ``, crashing, Progressing},
		{"a Job's pod fails", job, ``, `status: {phase: Failed}`, Progressing},
		{"a Job's pod cannot start", job, ``, noSecret, Failing},
		{"a DaemonSet's old pod crashes", "apps/v1 DaemonSet", `labels: {pod-template-generation: "1"}`, crashing, Progressing},
		{"a DaemonSet's pod crashes", "apps/v1 DaemonSet", `labels: {pod-template-generation: "2"}`, crashing, Failing},
		{"a ReplicationController's pod crashes", "v1 ReplicationController", ``, crashing, Failing},
	} {
		t.Run(c.name, func(t *testing.T) {
			body := `metadata: {annotations: {deprecated.daemonset.template.generation: "2"}},
			  status: {observedGeneration: 1, desiredNumberScheduled: 1, updateRevision: new}`
			if strings.Contains(c.metadata, "parallel") {
				body += `, spec: {podManagementPolicy: Parallel}`
			}
			obj := builtinObject(t, c.kind, body)
			w := ReadWorkload(obj)
			if e := w.Explain(Of(obj).ResourceStatus(), []*Pod{builtinPod(t, c.metadata, c.pod)}); e.State != c.want {
				t.Errorf("got %+v, want %s", e, c.want)
			}
		})
	}
}

func TestPodsAreNotHeardUntilTheGenerationIsObserved(t *testing.T) {
	obj := builtinObject(t, "apps/v1 StatefulSet", `metadata: {generation: 2}, status: {observedGeneration: 1}`)
	w := ReadWorkload(obj)
	pod := builtinPod(t, ``, builtinContainer(``, `state: {waiting: {reason: InvalidImageName}}`))
	if e := w.Explain(Of(obj).ResourceStatus(), []*Pod{pod}); e.State != Progressing {
		t.Errorf("got %+v, want progressing", e)
	}
}

func TestARefusalIsOverOnceAPodHasBeenMadeSince(t *testing.T) {
	events := []*unstructured.Unstructured{builtinObject(t, "v1 Event", `message: quota, lastTimestamp: "2026-01-01T00:01:00Z"`)}
	at := time.Date(2026, 1, 1, 0, 1, 0, 0, time.UTC)
	if _, refused := RefusedPods(events, []*Pod{{Created: at.Add(-time.Second)}}); !refused {
		t.Error("a refusal after the newest pod does not count")
	}
	if _, refused := RefusedPods(events, []*Pod{{Created: at.Add(time.Second)}}); refused {
		t.Error("a refusal before the newest pod counts")
	}
}
