package status

// policyRows are for admission and cleanup policies.
var policyRows = []projectRow{
	// Kyverno. In SetReady and updateVpolStatus, Failed means only that it is not in the webhook yet.
	{group: "kyverno.io", kinds: "Policy ClusterPolicy", reasons: meaning(Progressing, "Ready/Failed")},
	{group: "policies.kyverno.io", reasons: meaning(Progressing, "WebhookConfigured/Failed")},
	// updateCleanupPolicyStatus writes nothing before the first scheduled run.
	{group: "kyverno.io", kinds: "*CleanupPolicy", configuration: true},
}
