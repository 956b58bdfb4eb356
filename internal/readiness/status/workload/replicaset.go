package workload

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"terraform-provider-k8s/internal/readiness/status"
)

func parseReplicaSet(set *appsv1.ReplicaSet) (*status.Workload, error) {
	w, err := newWorkload(set.Spec.Selector, &set.Spec.Template)
	if err != nil {
		return nil, err
	}
	w.Result = replicaSetStatus(set)
	w.Replicated = true
	w.Observed = set.Status.ObservedGeneration >= set.Generation
	w.Wanted = int(ptr.Deref(set.Spec.Replicas, 1))
	w.Available = int(set.Status.AvailableReplicas)
	w.Updated = w.Available // a ReplicaSet has one revision
	return w, nil
}

// A ReplicaSet is ready when exactly spec.replicas pods exist and are available.
func replicaSetStatus(set *appsv1.ReplicaSet) status.Result {
	current := set.Status
	if result, behind := checkObserved(set.Generation, current.ObservedGeneration, current); behind {
		return result
	}
	want := ptr.Deref(set.Spec.Replicas, 1)
	if current.Replicas > want {
		return tooMany(current.Replicas - want)
	}
	if current.AvailableReplicas >= want {
		return rolledOut(want)
	}
	for _, condition := range current.Conditions {
		if condition.Type == appsv1.ReplicaSetReplicaFailure && condition.Status == corev1.ConditionTrue {
			return cannotCreatePods(condition.Message)
		}
	}
	return tooFew(current.AvailableReplicas, want, "pods are ready")
}

// A ReplicationController differs from a ReplicaSet only in the form of its selector.
func parseReplicationController(controller *corev1.ReplicationController) (*status.Workload, error) {
	set := appsv1.ReplicaSet{
		ObjectMeta: controller.ObjectMeta,
		Spec: appsv1.ReplicaSetSpec{
			Replicas: controller.Spec.Replicas,
			Selector: &metav1.LabelSelector{MatchLabels: controller.Spec.Selector},
			Template: ptr.Deref(controller.Spec.Template, corev1.PodTemplateSpec{}),
		},
		Status: appsv1.ReplicaSetStatus{
			ObservedGeneration: controller.Status.ObservedGeneration,
			Replicas:           controller.Status.Replicas,
			AvailableReplicas:  controller.Status.AvailableReplicas,
		},
	}
	for _, condition := range controller.Status.Conditions {
		set.Status.Conditions = append(set.Status.Conditions, appsv1.ReplicaSetCondition{
			Type:    appsv1.ReplicaSetConditionType(condition.Type),
			Status:  condition.Status,
			Message: condition.Message,
		})
	}
	return parseReplicaSet(&set)
}
