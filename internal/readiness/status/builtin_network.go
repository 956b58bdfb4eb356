package status

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"terraform-provider-k8s/internal/readiness/kube"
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

// endpoints is ready when a Service has enough ready endpoints. A pod counts once, though a
// dual-stack Service lists it in two slices.
func endpoints(s scope, service kube.Key, least int) Node {
	endpointSlices, read := s.List(kube.Query{Kind: kube.EndpointSlices, Namespace: service.Namespace, Labels: labels.Set{discoveryv1.LabelServiceName: service.Name}.String()})
	if !read.OK() {
		return read.Node()
	}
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
	if len(ready) < least {
		return Is(Progressing, "TooFewEndpoints", "Service %s has %d of %d ready endpoints", service, len(ready), least).Node()
	}
	return Is(Ready, "EndpointsReady", "").Node()
}

const webhookGroup = "admissionregistration.k8s.io"

func webhookRule(obj *unstructured.Unstructured) Verdict {
	services, err := webhookServices(obj)
	switch {
	case err != nil:
		return malformedObject(obj, err)
	case len(services) == 0:
		return Exists()
	}
	return Is(Unknown, "EndpointsUnknown", "it is ready when Service %s has a ready endpoint", services[0])
}

// A webhook configuration is ready when each Service that it calls has a ready endpoint.
func webhookServicesRule(s scope, obj *Object) Node {
	services, err := webhookServices(obj.Unstructured)
	if err != nil || s.View == (noCluster{}) {
		return obj.node(obj.Own())
	}
	worst := Is(Ready, "EndpointsReady", "").Node()
	for _, key := range services {
		n := endpoints(s, key, 1)
		if n.State == Progressing { // an alias never has endpoints
			if service, read := s.Get(kube.Services, key); read.OK() && service != nil && customText(service.Object, "spec.type") == "ExternalName" {
				continue
			}
		}
		if n.State < worst.State {
			worst = n
		}
	}
	return worst
}

// webhookServices lists, once each, the Services that a webhook configuration calls.
func webhookServices(obj *unstructured.Unstructured) ([]types.NamespacedName, error) {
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
