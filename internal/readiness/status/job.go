package status

import (
	"cmp"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/utils/ptr"

	"terraform-provider-k8s/internal/readiness/display"
)

// A Job is ready when it is Complete. Its conditions alone judge its exits: a failed pod with
// retries left is no failure.
func jobRule(job *batchv1.Job) Result {
	s := job.Status
	if v, finished := jobOutcome(job); finished {
		return v
	}
	if ptr.Deref(job.Spec.Suspend, false) {
		return Is(Suspended, "Suspended", "spec.suspend is true").
			WithHint("Set spec.suspend to false, or see why its queue has not admitted it.")
	}
	v := Is(Progressing, "Running", "%d of %d completions, %s active",
		s.Succeeded, ptr.Deref(job.Spec.Completions, 1), display.Count(s.Active, "pod"))
	if s.Failed > 0 {
		v.Message += ", " + display.Count(s.Failed, "failed attempt")
	}
	return v
}

func jobOutcome(job *batchv1.Job) (v Result, finished bool) {
	for _, c := range job.Status.Conditions {
		if c.Status != corev1.ConditionTrue {
			continue
		}
		// FailureTarget is the decision; Failed follows only once the pods have stopped.
		if c.Type == batchv1.JobFailed || c.Type == batchv1.JobFailureTarget {
			reason := cmp.Or(c.Reason, "Failed")
			return Is(Failed, reason, "%s", detail(reason, c.Message)), true
		}
		if c.Type == batchv1.JobComplete {
			v, finished = Is(Ready, "Complete", "it is complete"), true
		}
	}
	return v, finished
}

// JobFinished reports whether obj is a Job that has completed or failed.
func JobFinished(obj *unstructured.Unstructured) (finished bool) {
	if obj.GroupVersionKind().GroupKind() != KindJob {
		return false
	}
	typed(func(job *batchv1.Job) (v Result) {
		v, finished = jobOutcome(job)
		return v
	})(obj)
	return finished
}
