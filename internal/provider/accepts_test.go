package provider

import (
	"crypto/tls"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	admissionv1 "k8s.io/api/admission/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/cert"

	"terraform-provider-k8s/internal/acctest"
)

func acceptsArgument(text string) string { return "accepts = " + acctest.Quote(text) + "\n" }

// lateWebhook is an admission webhook that drops every connection until it has a certificate. It
// denies objects named "forbidden".
type lateWebhook struct {
	net.Listener
	certificate      atomic.Pointer[tls.Certificate]
	dryRuns, writers atomic.Int64
}

func (h *lateWebhook) Accept() (net.Conn, error) {
	for {
		conn, err := h.Listener.Accept()
		if err != nil || h.certificate.Load() != nil {
			return conn, err
		}
		_ = conn.Close()
	}
}

func (h *lateWebhook) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var review admissionv1.AdmissionReview
	if err := json.NewDecoder(r.Body).Decode(&review); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	if dryRun := review.Request.DryRun; dryRun != nil && *dryRun {
		h.dryRuns.Add(1)
	} else {
		h.writers.Add(1)
	}
	review.Response = &admissionv1.AdmissionResponse{UID: review.Request.UID, Allowed: review.Request.Name != "forbidden"}
	if !review.Response.Allowed {
		review.Response.Result = &metav1.Status{Message: "that name is against policy"}
	}
	_ = json.NewEncoder(w).Encode(review) // The API server reports a broken reply.
}

func startLateWebhook(t *testing.T) (*lateWebhook, string) {
	t.Helper()
	hook := &lateWebhook{}
	server := httptest.NewUnstartedServer(hook)
	hook.Listener, server.Listener = server.Listener, hook
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.TLS = &tls.Config{GetConfigForClient: func(*tls.ClientHelloInfo) (*tls.Config, error) {
		return &tls.Config{Certificates: []tls.Certificate{*hook.certificate.Load()}}, nil
	}}
	server.StartTLS()
	t.Cleanup(server.Close)
	return hook, server.URL
}

func loopbackCertificate(t *testing.T) (*tls.Certificate, []byte) {
	t.Helper()
	chain, key, err := cert.GenerateSelfSignedCertKey("127.0.0.1", nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	pair, err := tls.X509KeyPair(chain, key)
	if err != nil {
		t.Fatal(err)
	}
	return &pair, chain
}

func TestAccAcceptsWaitsUntilAWebhookAnswers(t *testing.T) {
	t.Parallel()
	// Only an API server on this machine can call a webhook on loopback.
	c := acctest.NewControlPlane(t).Cluster
	defineKind(c, c.Group(), "Widget")
	hook, url := startLateWebhook(t)
	wrong, _ := loopbackCertificate(t)
	right, bundle := loopbackCertificate(t)
	c.Apply(fmt.Sprintf(`
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: widgets}
webhooks:
  - name: check.%[1]s
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: %[2]q, caBundle: %[3]s}
    rules: [{apiGroups: [%[1]s], apiVersions: [v1], operations: [CREATE], resources: [widgets]}]
`, c.Group(), url, base64.StdEncoding.EncodeToString(bundle)))

	// The window is short to show that a webhook which does not answer is not a failure.
	cases := gateCases{
		"allowed": {arguments: shortWindow + acceptsArgument(widgetYAML(c, "probe"))},
		"denied":  {shortWindow + acceptsArgument(widgetYAML(c, "forbidden")), failsWith("is failing", "that name is against policy")},
		"gave_up": {shortWindow + soonTimeout + acceptsArgument(widgetYAML(c, "early")), failsWith("Timed out", "is progressing", "failed calling webhook")},
	}
	d := newGateDir(t, c, cases.config())
	d.WriteFile("probe.yaml", widgetYAML(c, "probe"))
	acctest.Eventually(t, time.Minute, func() error {
		if _, err := c.TryKubectl("create", "--dry-run=server", "--filename", filepath.Join(d.Dir, "probe.yaml")); err == nil {
			return errors.New("the webhook is not in force yet")
		}
		return nil
	})

	apply := d.start()
	apply.awaitProgress("failed calling webhook")
	hook.certificate.Store(wrong)
	apply.awaitProgress("x509", "Did not pass")
	hook.certificate.Store(right)
	cases.check(apply.finish())

	if stored := c.Kubectl("get", "widgets."+c.Group(), "--output=name"); stored != "" || hook.writers.Load() != 0 || hook.dryRuns.Load() < 2 {
		t.Errorf("Want dry runs alone; got %d of them, %d writes, and stored %q.", hook.dryRuns.Load(), hook.writers.Load(), stored)
	}
}

func TestAccAcceptsTellsWhatIsLateFromWhatIsWrong(t *testing.T) {
	t.Parallel()
	c := acctest.New(t)
	defineKind(c, c.Group(), "Widget")
	c.Apply(widgetYAML(c, "taken"))
	probe := func(from, to string) string {
		return shortWindow + acceptsArgument(strings.Replace(widgetYAML(c, "probe"), from, to, 1))
	}
	cases := gateCases{
		"already_exists": {arguments: probe("probe", "taken")},
		"invalid":        {probe("size: 1", "size: 11"), failsWith("is failing", "spec.size", "less than or equal to 10")},
		"unknown_field":  {probe("size: 1", "colour: red"), failsWith("is failing", `unknown field "spec.colour"`)},
		"late_kind":      {arguments: probe("Widget", "Gadget")},
		"late_namespace": {arguments: probe("probe", "probe, namespace: $NS-later")},
		"no_kind":        {soonTimeout + probe("Widget", "Gizmo"), failsWith("Timed out", "is progressing", "Gizmo")},
	}
	apply := newGateDir(t, c, cases.config()).start()
	apply.awaitProgress("Gadget", "$NS-later", "Did not pass")
	c.DeleteAfterTest("namespace/" + c.Namespace + "-later")
	c.Kubectl("create", "namespace", c.Namespace+"-later")
	defineKind(c, c.Group(), "Gadget")
	cases.check(apply.finish())

	stored := c.Kubectl("get", "widgets."+c.Group()+",gadgets."+c.Group(), "--all-namespaces", "--output=name")
	mustNotHold(t, "The cluster", stored, "probe")
}
