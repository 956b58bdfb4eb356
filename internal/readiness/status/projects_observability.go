package status

import "strings"

// observabilityRows are for metrics, traces and dashboards.
var observabilityRows = []projectRow{
	// Prometheus Operator: StatusAndReasonForAvailableCondition. Reconciled comes before any pod is up.
	{group: "monitoring.coreos.com", kinds: "ServiceMonitor PodMonitor Probe PrometheusRule ScrapeConfig AlertmanagerConfig", configuration: true},
	{group: "monitoring.coreos.com", requires: []string{"Available"}, reasons: meaning(Progressing, "StatefulSetNotFound")},

	// OpenTelemetry: ManagedInstances writes a status only when an upgrade is blocked.
	{group: "opentelemetry.io", kinds: "Instrumentation", configuration: true},

	// Grafana: stageStatus is that of the latest stage, and the last one fails until the pod listens.
	// See GrafanaReconciler.Reconcile and CompleteReconciler.Reconcile.
	{group: "grafana.integreatly.org", kinds: "Grafana", ignores: []string{"stageStatus"}, check: func(r customReader) []Result {
		stage, result, why := customText(r.status, "stage"), customText(r.status, "stageStatus"), customText(r.status, "lastMessage")
		v := Is(Progressing, customReason(result), "%s", detail("stage "+stage+" is "+result, why))
		if result == "success" && stage == "complete" {
			v.State = Ready
		} else if result == "failed" && !strings.Contains(why, "connection refused") {
			v.State = Failing
		}
		return []Result{v}
	}},
}
