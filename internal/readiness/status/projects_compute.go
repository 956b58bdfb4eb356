package status

// computeRows are for projects that make machines, or scale and serve workloads.
var computeRows = []projectRow{
	// Knative. Ready sums up the rest, and Active is False on a revision that has scaled to zero.
	{group: ".knative.dev", kinds: "ClusterDomainClaim Image", configuration: true},
	// The operator alone says False while it installs.
	{group: "operator.knative.dev", requires: projectNeedsReady},
	// False is for failure, but PropagateDeploymentAvailability copies it from a Deployment that is starting.
	{group: ".knative.dev", requires: projectNeedsReady, alone: true, falseFails: true, reasons: meaning(Progressing,
		"MinimumReplicasUnavailable DeploymentUnavailable DispatcherDeploymentFalse EndpointsUnavailable EmptyHostname")},

	// KEDA: SetReadyCondition. Active only says whether there is load, and Fallback that its metrics cannot be read.
	{group: "keda.sh", kinds: "*TriggerAuthentication", configuration: true},
	{
		group: "keda.sh", requires: projectNeedsReady, troubles: []string{"Fallback"}, ignores: []string{"Active"},
		reasons: meaning(Failing, "Ready=Unknown/PartialTriggerError"),
	},

	// Karpenter: StatusConditions sums its parts up in Ready. A drifted node still works.
	{group: "karpenter.sh", kinds: "NodePool NodeClaim", requires: projectNeedsReady, alone: true, falseFails: true},
	{group: "karpenter.k8s.aws", kinds: "EC2NodeClass", requires: projectNeedsReady, alone: true, falseFails: true},

	// Cluster API. These get no status that says more.
	{group: ".cluster.x-k8s.io", kinds: "*Template *Identity ClusterResourceSetBinding IPAddress", configuration: true},
	{group: "cluster.x-k8s.io", kinds: "ClusterClass MachineDrainRule", configuration: true},
	{group: "cluster.x-k8s.io", kinds: "MachineHealthCheck", requires: []string{"RemediationAllowed"}, falseFails: true},
	// setMachinePhaseAndLastUpdated. A Provisioned machine has not yet joined as a node.
	{group: "cluster.x-k8s.io", kinds: "Machine", fields: []projectField{{
		path: "phase", message: "failureMessage", states: map[string]State{"Running": Ready, "Failed": Failing},
	}}},
	// setRemoteConnectionProbeCondition says ProbeFailed until there is a control plane, and
	// setAvailableCondition quotes it.
	{group: "cluster.x-k8s.io", kinds: "Cluster", reasons: meaning(Progressing, "ProbeFailed NotAvailable")},

	// NVIDIA GPU Operator: updateConditions says Error during an ordinary rollout too.
	{group: "nvidia.com", kinds: "ClusterPolicy", reasons: meaning(Progressing, "Ready/Error OperandNotReady")},
}
