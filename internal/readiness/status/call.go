package status

import (
	"context"
	"net/url"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/manifest"
)

// Call is a check that cannot be watched: a DryRun, a *Probe or an *HTTPCheck. Equal calls are the same call.
type Call interface{ isCall() }

// Probe is a Call that its owner makes. Check returns an error if it could not look.
type Probe struct {
	Ref   kube.Ref
	Check func(context.Context) (Result, error)
}

// DryRun asks whether the API server would create an object. It stores nothing.
type DryRun struct {
	Kind      kube.Kind
	Namespace string
	Object    *unstructured.Unstructured
}

func (*Probe) isCall() {}
func (DryRun) isCall() {}

// CallRule is the Rule of a call.
func CallRule(call Call) Rule {
	return func(view View, _ *Memory) ResourceStatus {
		v, read := view.Call(call)
		if !read.OK() {
			return read.ResourceStatus()
		}
		n := v.ResourceStatus()
		if check, ok := call.(*HTTPCheck); ok && v.Class == Unanswered {
			n.Service = check.Service
		}
		return n
	}
}

// Request is what is sent.
func (d DryRun) Request() kube.Request {
	obj := d.Object.DeepCopy()
	obj.SetNamespace(d.Namespace)
	body, _ := obj.MarshalJSON() // it was read from JSON
	return kube.Request{
		Method: "POST", Path: d.Kind.Path(d.Namespace, ""), Body: body, Grant: d.Kind.Grant("create", d.Namespace), Slow: true,
		Params: url.Values{"dryRun": {metav1.DryRunAll}, "fieldValidation": {metav1.FieldValidationStrict}},
	}
}

// Judge reads the server's answer. It returns an error for one that says nothing of the object.
func (d DryRun) Judge(e *kube.Error) (Result, error) {
	// The server finds that a name is taken only after validation and admission.
	if e == nil || e.Status.Reason == metav1.StatusReasonAlreadyExists {
		return Is(Ready, "Accepted", "the API server accepts it"), nil
	}
	switch words := manifest.Scrub(e.Status.Message, d.Object); {
	case strings.Contains(words, "denied the request"), strings.Contains(words, "denied request"):
		return Is(Failing, "Denied", "%s", words), nil
	case strings.Contains(words, "failed calling webhook"), strings.Contains(words, "conversion webhook"):
		return Is(Progressing, "WebhookNotAnswering", "%s", words), nil
	case e.Fault == kube.NotFound:
		return Is(Progressing, "NotFound", "the dry run is not possible yet: %s", words), nil
	case e.Fault == kube.BadRequest, e.Fault == kube.Forbidden && !strings.Contains(words, "cannot create resource"):
		return Is(Failing, "Rejected", "the dry run is refused: %s", words), nil
	}
	masked := *e
	masked.Message = manifest.Scrub(e.Message, d.Object)
	return Result{}, &masked
}
