package status

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/utils/ptr"

	"terraform-provider-k8s/internal/readiness/kube"
)

// A PersistentVolumeClaim is ready when it is bound. See pendingClaimRule for the exception.
func claimRule(claim *corev1.PersistentVolumeClaim) Result {
	switch claim.Status.Phase {
	case corev1.ClaimBound:
		return boundClaimRule(claim)
	case corev1.ClaimLost:
		return Is(Failed, "Lost", "it has lost its volume %s", claim.Spec.VolumeName)
	default:
		return Is(Progressing, "Pending", "it is not bound yet (storage class %q)", ptr.Deref(claim.Spec.StorageClassName, ""))
	}
}

// A bound claim is ready when it has the size and attributes that it asks for, or will have them once a pod mounts it.
func boundClaimRule(claim *corev1.PersistentVolumeClaim) Result {
	v, s := Is(Ready, "Bound", "it is bound to %s", claim.Spec.VolumeName), claim.Status
	wanted, has := claim.Spec.Resources.Requests.Storage(), s.Capacity.Storage()
	growing := !has.IsZero() && wanted.Cmp(*has) > 0
	if growing {
		v = Is(Progressing, "Resizing", "it asks for %s, and has %s", wanted, has)
	}
	class := ptr.Deref(claim.Spec.VolumeAttributesClassName, "")
	modifying := class != "" && class != ptr.Deref(s.CurrentVolumeAttributesClassName, "")
	for _, c := range s.Conditions {
		switch {
		case c.Status != corev1.ConditionTrue:
		case growing && (c.Type == corev1.PersistentVolumeClaimControllerResizeError || c.Type == corev1.PersistentVolumeClaimNodeResizeError):
			return Is(Failing, string(c.Type), "%s", detail(fmt.Sprintf("it cannot be resized from %s to %s", has, wanted), c.Message))
		case modifying && c.Type == corev1.PersistentVolumeClaimVolumeModifyVolumeError:
			return Is(Failing, string(c.Type), "%s", detail("it cannot be given attributes class "+class, c.Message))
		case growing && c.Type == corev1.PersistentVolumeClaimFileSystemResizePending && (s.AllocatedResources.Storage().IsZero() || s.AllocatedResources.Storage().Cmp(*wanted) >= 0):
			v = Is(Ready, string(c.Type), "it will grow to %s when a pod mounts it", wanted)
		}
	}
	switch {
	case growing && strings.HasSuffix(string(s.AllocatedResourceStatuses[corev1.ResourceStorage]), "Infeasible"):
		return Is(Failing, "ResizeInfeasible", "it cannot be resized from %s to %s", has, wanted)
	case modifying && s.ModifyVolumeStatus != nil && s.ModifyVolumeStatus.Status == corev1.PersistentVolumeClaimModifyVolumeInfeasible:
		return Is(Failing, "ModifyInfeasible", "it cannot be given attributes class %s", class)
	case modifying:
		return Is(Progressing, "Modifying", "it does not have attributes class %s yet", class)
	}
	return v
}

// pendingClaimRule lets through a claim that only a pod's arrival would bind. Waiting would deadlock
// a configuration that creates the pod after the gate.
func pendingClaimRule(s scope, claim *Object) ResourceStatus {
	pending, className := claim.node(claim.Own()), customText(claim.Object, "spec.storageClassName")
	if className == "" || customText(claim.Object, "spec.volumeName") != "" || claim.GetAnnotations()["volume.kubernetes.io/selected-node"] != "" {
		return pending
	}
	class, read := s.Get(kube.StorageClasses, kube.Key{Name: className})
	late := class != nil && class.Object["volumeBindingMode"] == string(storagev1.VolumeBindingWaitForFirstConsumer)
	if read.Forbidden() {
		// A Role cannot grant storage classes, but the controller says the same in an event.
		var events []*Object
		events, read = s.Owned(claim.GetUID(), kube.Query{Kind: kube.Events, Namespace: claim.GetNamespace(), Fields: "reason=WaitForFirstConsumer"})
		late = len(events) > 0
	}
	switch {
	case read.Forbidden():
		pending.Hint = "To pass a claim that is bound on first use, grant get on storageclasses.storage.k8s.io."
		return pending
	case !read.OK():
		return read.ResourceStatus()
	case !late:
		return pending
	}
	pods, read := s.List(kube.Query{Kind: kube.Pods, Namespace: claim.GetNamespace(), Fields: "status.phase=Pending"})
	if !read.OK() && !read.Forbidden() {
		return read.ResourceStatus()
	}
	if slices.ContainsFunc(pods, func(pod *Object) bool { return slices.Contains(pod.Pod.claims, claim.GetName()) }) {
		return pending
	}
	return claim.node(Is(Ready, "WaitForFirstConsumer", "it will be bound when a pod uses it"))
}

// claimsOf lists the claims that a pod mounts.
func claimsOf(pod *corev1.Pod) (names []string) {
	for _, volume := range pod.Spec.Volumes {
		if volume.PersistentVolumeClaim != nil {
			names = append(names, volume.PersistentVolumeClaim.ClaimName)
		} else if volume.Ephemeral != nil {
			names = append(names, pod.Name+"-"+volume.Name)
		}
	}
	return names
}

// A PersistentVolume is ready when it is available or bound.
func volumeRule(volume *corev1.PersistentVolume) Result {
	switch phase := volume.Status.Phase; phase {
	case corev1.VolumeAvailable, corev1.VolumeBound:
		return Is(Ready, string(phase), "")
	case corev1.VolumeFailed:
		return Is(Failed, string(phase), "%s", detail("it could not be reclaimed", volume.Status.Message))
	case corev1.VolumeReleased:
		return Is(Progressing, string(phase), "its claim is gone, and it has not been reclaimed")
	default:
		return Is(Progressing, "Pending", "it is not available yet")
	}
}

// A VolumeAttachment is ready when it is attached.
func attachmentRule(attachment *storagev1.VolumeAttachment) Result {
	switch s := attachment.Status; {
	case s.Attached:
		return Is(Ready, "Attached", "")
	case s.AttachError != nil:
		return Is(Failing, "AttachError", "%s", detail("it cannot be attached", s.AttachError.Message))
	}
	return Is(Progressing, "Attaching", "it is not attached yet")
}
