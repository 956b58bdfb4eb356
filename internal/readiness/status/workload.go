package status

import (
	"fmt"
	"reflect"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"terraform-provider-k8s/internal/readiness/display"
)

// rolloutUnobserved holds a workload whose controller has not seen its spec. Until then all of its
// status, good or bad, describes the spec before. The controllers always write the field, so its
// absence means that they have written nothing.
func rolloutUnobserved(generation, observed int64, status any) (Result, bool) {
	if reflect.ValueOf(status).IsZero() {
		generation = max(generation, 1) // an object written by hand has none
	}
	return generationBehind(generation, observed)
}

func rolloutShort(have, want int32, what string) Result {
	return Is(Progressing, "RollingOut", "%d of %d %s", have, want, what)
}

func rolloutSurplus(extra int32) Result {
	return Is(Progressing, "RollingOut", "%s still to be removed", display.Count(extra, "old pod"))
}

func rolloutDone(want int32) Result {
	if want == 0 {
		return Is(Ready, "ScaledToZero", "it is scaled to zero")
	}
	return Is(Ready, "RolledOut", "%d of %d pods are ready", want, want)
}

// rolloutOnDelete is rolloutDone for a workload that replaces no pod by itself.
func rolloutOnDelete(updated, want int32) Result {
	v := rolloutDone(want)
	if updated < want {
		v.Message += fmt.Sprintf("; %d on an old revision until deleted (OnDelete)", want-updated)
	}
	return v
}

// A Deployment is ready when its updated, available and total pods all number spec.replicas. Its
// Available condition is no guide: old pods satisfy it, and with maxUnavailable so do none.
func deploymentRule(d *appsv1.Deployment) Result {
	if v, behind := rolloutUnobserved(d.Generation, d.Status.ObservedGeneration, d.Status); behind {
		return v
	}
	want, s := ptr.Deref(d.Spec.Replicas, 1), d.Status
	var v Result
	switch {
	case s.UpdatedReplicas < want:
		v = rolloutShort(s.UpdatedReplicas, want, "pods are updated")
	case s.Replicas > want || s.AvailableReplicas != want || s.Replicas != s.UpdatedReplicas:
		// Available counts old pods too, so only what they cannot account for is surely new.
		available := max(0, s.AvailableReplicas-(s.Replicas-s.UpdatedReplicas))
		v = rolloutShort(available, want, "updated pods are available")
		if available >= want {
			v = rolloutSurplus(s.Replicas - want)
		}
	default:
		return rolloutDone(want)
	}
	if d.Spec.Paused {
		return Is(Suspended, "Paused", "it is paused, and %s", v.Message).
			WithHint("Resume it with kubectl rollout resume, or set spec.paused to false.")
	}
	for _, c := range s.Conditions {
		if c.Type == appsv1.DeploymentReplicaFailure && c.Status == corev1.ConditionTrue {
			return rolloutCannotCreate(c.Message)
		}
	}
	for _, c := range s.Conditions {
		// Failing and not Failed: the controller keeps trying, and this may be left from an earlier try.
		if c.Type == appsv1.DeploymentProgressing && c.Reason == "ProgressDeadlineExceeded" {
			return Is(Failing, c.Reason, "it passed its progress deadline with %s (%s)",
				strings.Replace(v.Message, " are ", " ", 1), deploymentConditions(s.Conditions)).As(MissedDeadline)
		}
	}
	return v
}

func deploymentConditions(conditions []appsv1.DeploymentCondition) string {
	parts := make([]string, len(conditions))
	for i, c := range conditions {
		parts[i] = detail(fmt.Sprintf("%s=%s", c.Type, c.Status), c.Reason)
	}
	return strings.Join(parts, ", ")
}

// rolloutCannotCreate drops what the event recorder and the controller put before the server's words.
func rolloutCannotCreate(words string) Result {
	words = strings.TrimPrefix(strings.TrimPrefix(words, "(combined from similar events): "), "Error creating: ")
	return Is(Failing, "FailedCreate", "%s", detail("its pods cannot be created", words))
}

// A StatefulSet is ready when every pod is, and those at or above the partition are updated.
func statefulSetRule(set *appsv1.StatefulSet) Result {
	if v, behind := rolloutUnobserved(set.Generation, set.Status.ObservedGeneration, set.Status); behind {
		return v
	}
	want, s, strategy := ptr.Deref(set.Spec.Replicas, 1), set.Status, set.Spec.UpdateStrategy
	onDelete := strategy.Type == appsv1.OnDeleteStatefulSetStrategyType
	toUpdate := want
	if strategy.RollingUpdate != nil {
		toUpdate = max(0, want-ptr.Deref(strategy.RollingUpdate.Partition, 0))
	}
	switch {
	case s.ReadyReplicas < want:
		return rolloutShort(s.ReadyReplicas, want, "pods are ready")
	case set.Spec.MinReadySeconds > 0 && s.AvailableReplicas < want:
		return rolloutShort(s.AvailableReplicas, want, "pods are available")
	case s.Replicas > want:
		return rolloutSurplus(s.Replicas - want)
	case onDelete:
		return rolloutOnDelete(s.UpdatedReplicas, want)
	case s.UpdatedReplicas < toUpdate:
		return rolloutShort(s.UpdatedReplicas, toUpdate, "pods are updated")
	}
	return rolloutDone(want)
}

// A DaemonSet is ready when each node that should run it has an updated, available pod.
func daemonSetRule(set *appsv1.DaemonSet) Result {
	if v, behind := rolloutUnobserved(set.Generation, set.Status.ObservedGeneration, set.Status); behind {
		return v
	}
	s, want := set.Status, set.Status.DesiredNumberScheduled
	onDelete := set.Spec.UpdateStrategy.Type == appsv1.OnDeleteDaemonSetStrategyType
	switch {
	case want == 0:
		v := Is(Ready, "NoNodes", "it matches no node")
		v.Warning = "it matches no node, so it runs no pods"
		return v
	case !onDelete && s.UpdatedNumberScheduled < want:
		return rolloutShort(s.UpdatedNumberScheduled, want, "pods are updated")
	case s.NumberAvailable < want:
		return rolloutShort(s.NumberAvailable, want, "pods are available")
	case onDelete:
		return rolloutOnDelete(s.UpdatedNumberScheduled, want)
	}
	return rolloutDone(want)
}

// A ReplicaSet is ready when exactly spec.replicas pods exist and are available.
func replicaSetRule(set *appsv1.ReplicaSet) Result {
	if v, behind := rolloutUnobserved(set.Generation, set.Status.ObservedGeneration, set.Status); behind {
		return v
	}
	want, s := ptr.Deref(set.Spec.Replicas, 1), set.Status
	switch {
	case s.Replicas > want:
		return rolloutSurplus(s.Replicas - want)
	case s.AvailableReplicas >= want:
		return rolloutDone(want)
	}
	for _, c := range s.Conditions {
		if c.Type == appsv1.ReplicaSetReplicaFailure && c.Status == corev1.ConditionTrue {
			return rolloutCannotCreate(c.Message)
		}
	}
	return rolloutShort(s.AvailableReplicas, want, "pods are ready")
}

// A ReplicationController differs from a ReplicaSet only in its selector.
func replicationControllerRule(c *corev1.ReplicationController) Result {
	set := appsv1.ReplicaSet{
		ObjectMeta: c.ObjectMeta,
		Spec:       appsv1.ReplicaSetSpec{Replicas: c.Spec.Replicas},
		Status: appsv1.ReplicaSetStatus{
			ObservedGeneration: c.Status.ObservedGeneration,
			Replicas:           c.Status.Replicas,
			AvailableReplicas:  c.Status.AvailableReplicas,
		},
	}
	for _, condition := range c.Status.Conditions {
		set.Status.Conditions = append(set.Status.Conditions, appsv1.ReplicaSetCondition{
			Type: appsv1.ReplicaSetConditionType(condition.Type), Status: condition.Status, Message: condition.Message,
		})
	}
	return replicaSetRule(&set)
}
