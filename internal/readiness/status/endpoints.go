package status

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"

	"terraform-provider-k8s/internal/readiness/kube"
)

// endpoints is ready when a Service has enough endpoints that serve. service is nil unless they are
// to be checked against its spec: a slice records no generation, and may be the last selector's.
func endpoints(s scope, key kube.Key, service *Object, least int) ResourceStatus {
	endpointSlices, read := s.List(kube.Query{Kind: kube.EndpointSlices, Namespace: key.Namespace, Labels: labels.Set{discoveryv1.LabelServiceName: key.Name}.String()})
	if !read.OK() {
		return read.ResourceStatus()
	}
	var selected map[string]bool // nil if any pod will do
	var ports []any
	if service != nil && len(selectorOf(service)) > 0 {
		ports, _ = customField(service.Object, "spec.ports").([]any)
		pods, read := s.List(kube.Query{Kind: kube.Pods, Namespace: key.Namespace, Labels: selectorOf(service).String()})
		if !read.OK() && !read.Forbidden() {
			return read.ResourceStatus()
		} else if read.OK() {
			selected = map[string]bool{}
			for _, pod := range pods {
				selected[pod.GetName()] = true
			}
		}
	}

	// A dual-stack Service lists each pod once for each family, and a pod may be in two slices for a while.
	serving, most := map[discoveryv1.AddressType]map[string]bool{}, 0
	for _, obj := range endpointSlices {
		var slice discoveryv1.EndpointSlice
		// A pod that has none of the named target ports is listed with no port.
		if runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &slice) != nil || len(ports) > 0 && len(slice.Ports) == 0 ||
			service != nil && obj.Owner != service.GetUID() && ptr.Deref(metav1.GetControllerOfNoCopy(obj), metav1.OwnerReference{}).Kind == KindService.Kind {
			continue
		}
		if serving[slice.AddressType] == nil {
			serving[slice.AddressType] = map[string]bool{}
		}
		for _, e := range slice.Endpoints {
			// With publishNotReadyAddresses, ready is always true. The API defines an absent one as true.
			c, target := e.Conditions, ptr.Deref(e.TargetRef, corev1.ObjectReference{})
			if len(e.Addresses) > 0 && ptr.Deref(c.Ready, true) && ptr.Deref(c.Serving, true) && !ptr.Deref(c.Terminating, false) &&
				(selected == nil || target.Kind != KindPod.Kind || selected[target.Name]) {
				serving[slice.AddressType][cmp.Or(target.Name, e.Addresses[0])] = true
			}
		}
		most = max(most, len(serving[slice.AddressType]))
	}
	if most < least {
		return ResourceStatus{Result: Is(Progressing, "TooFewEndpoints", "Service %s has %d of %d ready endpoints", key, most, least), Service: key}
	}
	return Is(Ready, "EndpointsReady", "").ResourceStatus()
}

func selectorOf(service *Object) labels.Set {
	selector, _, _ := unstructured.NestedStringMap(service.Object, "spec", "selector")
	return selector
}

// warnOfIdleSelector warns of a Service of the manifest that selects nothing, which is often a slip.
func warnOfIdleSelector(s scope, service *Object, n ResourceStatus) ResourceStatus {
	selector := selectorOf(service)
	if len(selector) == 0 || customText(service.Object, "spec.type") == string(corev1.ServiceTypeExternalName) ||
		slices.ContainsFunc(s.PodLabels[service.GetNamespace()], func(pod labels.Set) bool { return selector.AsSelectorPreValidated().Matches(pod) }) {
		return n
	}
	pods, read := s.List(kube.Query{Kind: kube.Pods, Namespace: service.GetNamespace(), Labels: selector.String()})
	if read == (Read{}) {
		return read.ResourceStatus()
	} else if read.OK() && len(pods) == 0 {
		n.Warning = fmt.Sprintf("its selector %s matches no pod, and no pod template of the gate", selector)
	}
	return n
}

// PodLabelsOf returns the labels of a pod, or of an object's pod template, or nil.
func PodLabelsOf(obj *unstructured.Unstructured) labels.Set {
	if obj.GetKind() == KindPod.Kind {
		return obj.GetLabels()
	}
	set, found, _ := unstructured.NestedStringMap(obj.Object, "spec", "template", "metadata", "labels")
	if !found {
		set, _, _ = unstructured.NestedStringMap(obj.Object, "spec", "jobTemplate", "spec", "template", "metadata", "labels")
	}
	return set
}
