package status

import (
	"strings"
	"time"
)

// certificateRows are for projects that issue certificates and secrets.
var certificateRows = []projectRow{
	// cert-manager. A Certificate's reasons, from NewReadinessPolicyChain, say why it is being issued.
	// Failure is told by failIssueCertificate, as Issuing=False.
	{group: "cert-manager.io", kinds: "Certificate", requires: projectNeedsReady, reasons: meaning(Progressing,
		`DoesNotExist MissingData Expired InvalidKeyPair InvalidCertificate InvalidCertificateRequest SecretMismatch
		IncorrectIssuer IncorrectCertificate RequestChanged Renewing`)},
	// Reporter.Pending, Failed and Unauthorized.
	{group: "cert-manager.io", kinds: "CertificateRequest", requires: projectNeedsReady, reasons: map[string]State{
		"Pending": Progressing, "Failed": Failed, "Denied": Failed,
	}},
	// Each issuer's Setup.
	{group: "cert-manager.io", kinds: "Issuer ClusterIssuer", falseFails: true, reasons: meaning(Progressing, "Pending")},
	// setOrderState and syncChallengeStatus. In ACME, "ready" means ready to be finalized.
	{group: "acme.cert-manager.io", alone: true, fields: []projectField{{
		path: "state", message: "reason",
		states: map[string]State{"valid": Ready, "invalid": Failed, "errored": Failed, "expired": Failed},
	}}},

	// External Secrets: NewClusterExternalSecretCondition. Older releases append a condition of another type at each change.
	{group: "external-secrets.io", kinds: "ClusterExternalSecret", lastConditionOnly: true},
	// markAsDone.
	{group: "external-secrets.io", kinds: "ExternalSecret", requires: projectNeedsReady, behind: externalSecretBehind},
	{group: "generators.external-secrets.io", configuration: true},
}

// externalSecretBehind reads the generation at the start of syncedResourceVersion, which moves only
// on success. By shouldRefresh, a secret that is made once is not made again for a new spec.
func externalSecretBehind(object map[string]any) string {
	ready, _ := conditionsIn(customField(object, "status.conditions")).named("Ready")
	policy := customText(object, "spec.refreshPolicy")
	interval, err := time.ParseDuration(customText(object, "spec.refreshInterval"))
	if ready.status != conditionTrue || policy == "CreatedOnce" || policy != "OnChange" && err == nil && interval <= 0 {
		return ""
	}
	generation, _ := wholeNumber(customField(object, "metadata.generation"))
	synced, _, _ := strings.Cut(customText(object, "status.syncedResourceVersion"), "-")
	v, _ := generationBehind(generation, synced)
	return v.Message
}
