package catalog_test

import (
	"testing"

	"terraform-provider-k8s/internal/readiness/status"
	"terraform-provider-k8s/internal/readiness/status/statustest"
)

// These are the shapes that real operators wrote, step by step, on a real node.
func TestStatusesOfRealOperators(t *testing.T) {
	const rollout, certificate, request, issuer, broker = "Rollout.argoproj.io", "Certificate.cert-manager.io",
		"CertificateRequest.cert-manager.io", "Issuer.cert-manager.io", "RabbitmqCluster.rabbitmq.com"
	c := statustest.Conditions
	phase := func(name string, conditions ...string) string {
		return `observedGeneration: "2", phase: ` + name + ", " + c(conditions...)
	}
	const available, unhealthy, incomplete = "Available=True/AvailableReason", "Healthy=False/RolloutHealthy", "Completed=False/RolloutCompleted"
	const allReady, serving, reconciled = "AllReplicasReady=True/AllPodsAreReady", "ClusterAvailable=True/AtLeastOneEndpointAvailable", "ReconcileSuccess=True/Success"
	for _, tc := range []struct {
		when, kind, status string
		want               status.State
	}{
		{"after a canary", rollout, phase("Healthy", available, "Paused=False/RolloutPaused", "Completed=True/RolloutCompleted",
			"Healthy=True/RolloutHealthy", "Progressing=True/NewReplicaSetAvailable"), status.Ready},
		{"while a canary crashes", rollout, phase("Progressing", available, unhealthy, incomplete, "Progressing=True/ReplicaSetUpdated"), status.Progressing},
		{"while a first install crashes", rollout, phase("Progressing", "Completed=True/RolloutCompleted", unhealthy,
			"Progressing=True/ReplicaSetNotAvailable", "Available=False/AvailableReason"), status.Progressing},
		{"at a pause", rollout, phase("Paused", available, unhealthy, incomplete, "Progressing=Unknown/RolloutPaused", "Paused=True/RolloutPaused"), status.Suspended},
		{"aborted at a pause", rollout, phase("Degraded", available, unhealthy, incomplete, "Paused=True/RolloutPaused", "Progressing=False/RolloutAborted"), status.Failing},

		{"self-signed", issuer, c("Ready=True/IsReady@2"), status.Ready},
		{"with no key pair", issuer, c("Ready=False/ErrGetKeyPair@2"), status.Failing},
		{"with no ACME server", issuer, c("Ready=False/ErrRegisterACMEAccount@2"), status.Failing},
		{"under a broken issuer", certificate, c("Ready=False/DoesNotExist@2", "Issuing=True/DoesNotExist@2"), status.Progressing},
		{"moved to a broken issuer", certificate, c("Ready=False/IncorrectIssuer@2", "Issuing=True/IncorrectIssuer@2"), status.Progressing},
		{"under a broken issuer", request, c("Approved=True/cert-manager.io", "Ready=False/Pending"), status.Progressing},
		{"signed", request, c("Approved=True/cert-manager.io", "Ready=True/Issued"), status.Ready},

		{"before its first pod", broker, c("AllReplicasReady=False/NotAllPodsReady", serving, "ReconcileSuccess=Unknown/Initialising"), status.Progressing},
		{"when a command fails", broker, c(allReady, serving, "ReconcileSuccess=False/FailedCLICommand"), status.Failing},
		{"with its management API out of reach", broker, "quorumStatus: unavailable, " + c(allReady, serving, reconciled, "NoWarnings=True/NoWarnings"), status.Ready},
		{"with a warning", broker, c(allReady, serving, reconciled, "NoWarnings=False/MemoryRequestAndLimitDifferent"), status.Ready},
	} {
		if v := evaluate(statustest.CustomObject(t, tc.kind, "status: {"+tc.status+"}")); v.State != tc.want {
			t.Errorf("%s %s is %s, want %s: %s", tc.kind, tc.when, v.State, tc.want, v.Message)
		}
	}
}
