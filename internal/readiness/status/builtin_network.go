package status

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
)

// A Service is ready once it exists, but for a load balancer, which needs an address.
func serviceRule(service *corev1.Service) Verdict {
	if service.Spec.Type != corev1.ServiceTypeLoadBalancer {
		return Exists()
	}
	for _, in := range service.Status.LoadBalancer.Ingress {
		if address := cmp.Or(in.Hostname, in.IP); address != "" {
			return serviceAddress(address)
		}
	}
	return serviceNoAddress("load balancer", ptr.Deref(service.Spec.LoadBalancerClass, ""))
}

// An Ingress is ready when its controller has given it an address.
func ingressRule(ingress *networkingv1.Ingress) Verdict {
	for _, in := range ingress.Status.LoadBalancer.Ingress {
		if address := cmp.Or(in.Hostname, in.IP); address != "" {
			return serviceAddress(address)
		}
	}
	return serviceNoAddress("ingress", ptr.Deref(ingress.Spec.IngressClassName, ingress.Annotations["kubernetes.io/ingress.class"]))
}

func serviceAddress(address string) Verdict {
	return Is(Ready, "AddressAssigned", "its address is %s", address)
}

func serviceNoAddress(what, class string) Verdict {
	v := Is(Progressing, "NoAddress", "it has no address yet (%s class %q)", what, class)
	if class == "" {
		v.Message = "it has no address yet (default " + what + " class)"
	}
	return v.WithHint("Check that a controller for that class is running.")
}

// ReadyEndpoints counts the ready endpoints in a Service's EndpointSlices. A pod counts once, though
// a dual-stack Service lists it in two slices.
func ReadyEndpoints(endpointSlices []*unstructured.Unstructured) int {
	ready := map[string]bool{}
	for _, obj := range endpointSlices {
		var slice discoveryv1.EndpointSlice
		if runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &slice) != nil {
			continue
		}
		for _, e := range slice.Endpoints {
			// The API defines an absent ready as true.
			if len(e.Addresses) == 0 || !ptr.Deref(e.Conditions.Ready, true) {
				continue
			}
			ready[cmp.Or(ptr.Deref(e.TargetRef, corev1.ObjectReference{}).Name, e.Addresses[0])] = true
		}
	}
	return len(ready)
}

const webhookGroup = "admissionregistration.k8s.io"

// ReasonNeedsEndpoints marks the verdict on a webhook configuration that calls Services. It is ready
// when each has a ready endpoint, which the object alone cannot show.
const ReasonNeedsEndpoints = "EndpointsUnknown"

func webhookRule(obj *unstructured.Unstructured) Verdict {
	services, err := WebhookServices(obj)
	switch {
	case err != nil:
		return malformedObject(obj, err)
	case len(services) == 0:
		return Exists()
	}
	return Is(Unknown, ReasonNeedsEndpoints, "it is ready when Service %s has a ready endpoint", services[0])
}

// WebhookServices lists, once each, the Services that a webhook configuration calls.
func WebhookServices(obj *unstructured.Unstructured) ([]types.NamespacedName, error) {
	var config struct {
		Webhooks []struct {
			ClientConfig struct {
				Service *struct {
					Namespace string `json:"namespace"`
					Name      string `json:"name"`
				} `json:"service"`
			} `json:"clientConfig"`
		} `json:"webhooks"`
	}
	err := runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &config)
	var services []types.NamespacedName
	for _, hook := range config.Webhooks {
		if s := hook.ClientConfig.Service; s != nil && !slices.Contains(services, types.NamespacedName(*s)) {
			services = append(services, types.NamespacedName(*s))
		}
	}
	return services, err
}
