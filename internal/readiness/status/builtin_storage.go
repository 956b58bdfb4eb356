package status

import (
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"
)

// A PersistentVolumeClaim is ready when it is bound. See UnclaimedVolume for the exception.
func claimRule(claim *corev1.PersistentVolumeClaim) Verdict {
	switch claim.Status.Phase {
	case corev1.ClaimBound:
		return Is(Ready, "Bound", "it is bound to %s", claim.Spec.VolumeName)
	case corev1.ClaimLost:
		return Is(Failed, "Lost", "it has lost its volume %s", claim.Spec.VolumeName)
	default:
		return Is(Progressing, "Pending", "it is not bound yet (storage class %q)", ptr.Deref(claim.Spec.StorageClassName, ""))
	}
}

// ClaimClass returns the storage class of a claim that may be waiting for its first pod, or "" once
// it names a volume or the scheduler has chosen a node for it.
func ClaimClass(obj *unstructured.Unstructured) string {
	var claim corev1.PersistentVolumeClaim
	if runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &claim) != nil ||
		claim.Spec.VolumeName != "" || claim.Annotations["volume.kubernetes.io/selected-node"] != "" {
		return ""
	}
	return ptr.Deref(claim.Spec.StorageClassName, "")
}

// BindsOnFirstUse reports whether a StorageClass leaves its claims pending until a pod uses them.
func BindsOnFirstUse(class *unstructured.Unstructured) bool {
	return class.Object["volumeBindingMode"] == string(storagev1.VolumeBindingWaitForFirstConsumer)
}

// UnclaimedVolume is the verdict on a pending claim whose class binds on first use and which no pod
// uses. Waiting would deadlock a configuration that creates the pod after the gate.
func UnclaimedVolume() Verdict {
	return Is(Ready, "WaitForFirstConsumer", "it will be bound when a pod uses it")
}

// ClaimsOf lists the claims that a pod mounts.
func ClaimsOf(obj *unstructured.Unstructured) (names []string) {
	var pod struct {
		Spec struct {
			Volumes []corev1.Volume `json:"volumes"`
		} `json:"spec"`
	}
	if runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &pod) != nil {
		return nil
	}
	for _, volume := range pod.Spec.Volumes {
		if volume.PersistentVolumeClaim != nil {
			names = append(names, volume.PersistentVolumeClaim.ClaimName)
		} else if volume.Ephemeral != nil {
			names = append(names, obj.GetName()+"-"+volume.Name)
		}
	}
	return names
}

// A PersistentVolume is ready when it is available or bound.
func volumeRule(volume *corev1.PersistentVolume) Verdict {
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
func attachmentRule(attachment *storagev1.VolumeAttachment) Verdict {
	switch s := attachment.Status; {
	case s.Attached:
		return Is(Ready, "Attached", "")
	case s.AttachError != nil:
		return Is(Failing, "AttachError", "%s", detail("it cannot be attached", s.AttachError.Message))
	}
	return Is(Progressing, "Attaching", "it is not attached yet")
}
