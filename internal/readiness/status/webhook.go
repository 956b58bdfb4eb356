package status

import (
	"fmt"
	"slices"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"

	"terraform-provider-k8s/internal/readiness/kube"
)

const webhookGroup = "admissionregistration.k8s.io"

func webhookRule(obj *unstructured.Unstructured) Result {
	services, err := webhookServices(obj)
	switch {
	case err != nil:
		return malformedObject(obj, err)
	case len(services) == 0:
		return Exists()
	}
	return Is(Unknown, "EndpointsUnknown", "it is ready when Service %s has a ready endpoint", services[0].Key)
}

// A webhook configuration is ready when each Service that it calls has a ready endpoint.
func webhookServicesRule(s scope, obj *Object) ResourceStatus {
	services, err := webhookServices(obj.Unstructured)
	if err != nil || s.View == (noCluster{}) {
		return obj.node(obj.Own())
	}
	worst := Is(Ready, "EndpointsReady", "").ResourceStatus()
	for _, called := range services {
		n := endpoints(s, called.Key, nil, 1)
		if n.State == Progressing {
			switch service, read := s.Get(kube.Services, called.Key); {
			case !read.OK():
			case service != nil && customText(service.Object, "spec.type") == string(corev1.ServiceTypeExternalName):
				continue // an alias never has endpoints
			case service == nil && called.optional: // a later chart may serve it, and meanwhile nothing is blocked
				worst.Warning = fmt.Sprintf("its Service %s does not exist, and with failurePolicy: Ignore requests pass unchecked", called.Key)
				continue
			}
		}
		if n.State < worst.State {
			worst = n
		}
	}
	return worst
}

type webhookService struct {
	kube.Key
	// optional is set if each webhook that calls it has failurePolicy: Ignore.
	optional bool
}

// webhookServices lists, once each, the Services that a webhook configuration calls.
func webhookServices(obj *unstructured.Unstructured) (services []webhookService, err error) {
	var config admissionv1.ValidatingWebhookConfiguration // a mutating one has these fields too
	err = runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &config)
	for _, hook := range config.Webhooks {
		if ref := hook.ClientConfig.Service; ref != nil {
			called := webhookService{kube.Key{Namespace: ref.Namespace, Name: ref.Name}, ptr.Deref(hook.FailurePolicy, "") == admissionv1.Ignore}
			if i := slices.IndexFunc(services, func(other webhookService) bool { return other.Key == called.Key }); i >= 0 {
				services[i].optional = services[i].optional && called.optional
			} else {
				services = append(services, called)
			}
		}
	}
	return services, err
}
