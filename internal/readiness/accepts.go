package readiness

import (
	"context"
	"encoding/base64"
	"net/http"
	"net/url"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"terraform-provider-k8s/internal/readiness/cluster"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/status"
)

// dryRun returns a check that the API server would create an object. It stores nothing.
func dryRun(client *cluster.Client, kind kube.Kind, namespace string, obj *unstructured.Unstructured) func(context.Context) (status.Verdict, error) {
	obj = obj.DeepCopy()
	obj.SetNamespace(namespace)
	obj.SetResourceVersion("") // a create is refused with one, as in the output of kubectl get
	body, encodeErr := obj.MarshalJSON()
	return func(ctx context.Context) (status.Verdict, error) {
		if encodeErr != nil {
			return status.Is(status.Invalid, "NotJSON", "it cannot be written as JSON"), nil // the error may quote a Secret
		}
		_, err := client.Do(ctx, kube.Request{
			Method: http.MethodPost, Path: kind.Path(namespace, ""), Body: body, Grant: kind.Grant("create", namespace),
			Params: url.Values{"dryRun": {metav1.DryRunAll}, "fieldValidation": {metav1.FieldValidationStrict}},
			Slow:   true,
		})
		e := kube.AsError(err)
		// The server finds that a name is taken only after validation and admission.
		if e == nil || e.Status.Reason == metav1.StatusReasonAlreadyExists {
			return status.Is(status.Ready, "Accepted", "the API server accepts it"), nil
		}
		switch words := withoutSecrets(e.Status.Message, obj); {
		case strings.Contains(words, "denied the request"), strings.Contains(words, "denied request"):
			return status.Is(status.Failing, "Denied", "%s", words), nil
		case strings.Contains(words, "failed calling webhook"), strings.Contains(words, "conversion webhook"):
			return status.Is(status.Progressing, "WebhookNotAnswering", "%s", words), nil
		case e.Fault == kube.NotFound:
			return status.Is(status.Progressing, "NotFound", "the dry run is not possible yet: %s", words), nil
		case e.Fault == kube.Rejected, e.Fault == kube.Forbidden && !strings.Contains(words, "cannot create resource"):
			return status.Is(status.Failing, "Rejected", "the dry run is refused: %s", words), nil
		}
		masked := *e
		masked.Message = withoutSecrets(e.Message, obj)
		return status.Verdict{}, &masked
	}
}

// withoutSecrets masks a Secret's values in words from the cluster. It leaves them alone for another kind.
func withoutSecrets(words string, obj *unstructured.Unstructured) string {
	if obj.GroupVersionKind().GroupKind() != status.KindSecret {
		return words
	}
	for _, field := range []string{"data", "stringData"} {
		values, _ := obj.Object[field].(map[string]any)
		for _, value := range values {
			text, _ := value.(string)
			decoded, _ := base64.StdEncoding.DecodeString(text) // what does not decode is masked as it is
			for _, form := range []string{text, base64.StdEncoding.EncodeToString([]byte(text)), string(decoded)} {
				if len(form) >= 4 {
					words = strings.ReplaceAll(words, form, "(hidden)")
				}
			}
		}
	}
	return words
}
