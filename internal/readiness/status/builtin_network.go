package status

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/utils/ptr"
)

// A Service is ready once it exists, but for a load balancer, which needs an address.
func serviceRule(service *corev1.Service) Result {
	if service.Spec.Type != corev1.ServiceTypeLoadBalancer {
		return Exists()
	}
	for _, in := range service.Status.LoadBalancer.Ingress {
		for _, port := range in.Ports {
			if port.Error != nil {
				return portError(port.Port, *port.Error)
			}
		}
		if address := cmp.Or(in.Hostname, in.IP); address != "" {
			return serviceAddress(address)
		}
	}
	return serviceNoAddress("load balancer", ptr.Deref(service.Spec.LoadBalancerClass, ""))
}

// An Ingress is ready when its controller has given it an address.
func ingressRule(ingress *networkingv1.Ingress) Result {
	for _, in := range ingress.Status.LoadBalancer.Ingress {
		for _, port := range in.Ports {
			if port.Error != nil {
				return portError(port.Port, *port.Error)
			}
		}
		if address := cmp.Or(in.Hostname, in.IP); address != "" {
			return serviceAddress(address)
		}
	}
	return serviceNoAddress("ingress", ptr.Deref(ingress.Spec.IngressClassName, ingress.Annotations["kubernetes.io/ingress.class"]))
}

func portError(port int32, cause string) Result {
	return Is(Failing, "PortError", "its load balancer cannot serve port %d: %s", port, cause)
}

func serviceAddress(address string) Result {
	return Is(Ready, "AddressAssigned", "its address is %s", address)
}

func serviceNoAddress(what, class string) Result {
	v := Is(Progressing, "NoAddress", "it has no address yet (%s class %q)", what, class)
	if class == "" {
		v.Message = "it has no address yet (default " + what + " class)"
	}
	return v.WithHint("Check that a controller for that class is running.")
}
