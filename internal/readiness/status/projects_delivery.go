package status

import "reflect"

// deliveryRows are for projects that deploy and run other things.
var deliveryRows = []projectRow{
	// Argo Workflows: reportCronWorkflowError. A metric that cannot be emitted stops nothing.
	{
		group: "argoproj.io", kinds: "AppProject CronWorkflow *WorkflowTemplate *AnalysisTemplate WorkflowEventBinding",
		configuration: true, ignores: []string{"MetricsError"},
	},
	// markWorkflowPhase. Rollouts' analyses and experiments end alike.
	{group: "argoproj.io", kinds: "Workflow AnalysisRun Experiment", alone: true, fields: []projectField{{
		path: "phase", message: "message",
		states: map[string]State{"Succeeded": Ready, "Successful": Ready, "Failed": Failed, "Error": Failed, "Inconclusive": Failing},
	}}},
	// Argo CD: BuildComparedToStatus says which spec the health and the sync are about.
	{
		group: "argoproj.io", kinds: "Application", behind: applicationBehind,
		ignores: []string{"health", "sync", "operationState", "resources"},
		fields: []projectField{
			{path: "health.status", message: "health.message", states: map[string]State{
				"Healthy": Ready, "Degraded": Failing, "Suspended": Suspended,
			}},
			{path: "sync.status", states: map[string]State{"Synced": Ready}},
			{path: "operationState.phase", message: "operationState.message", states: map[string]State{
				"": Ready, "Succeeded": Ready, "Failed": Failing, "Error": Failing,
			}},
		},
	},
	// Its applications are objects of their own, and may be meant for syncing by hand.
	{group: "argoproj.io", kinds: "ApplicationSet", ignores: []string{"resources"}},
	// Argo Rollouts: GetRolloutPhase and isWorkloadGenerationObserved.
	{group: "argoproj.io", kinds: "Rollout", behind: rolloutBehind, superseded: func(rollout, set *Object) bool {
		hash, current := set.GetLabels()["rollouts-pod-template-hash"], customText(rollout.Object, "status.currentPodHash")
		return hash != "" && current != "" && hash != current
	}},

	// Flux. These get no status.
	{group: "notification.toolkit.fluxcd.io", kinds: "Alert Provider", configuration: true},
	{group: "source.toolkit.fluxcd.io", kinds: "HelmRepository", specType: "oci", configuration: true},
	// summarize puts a failed test in Ready unless it is to be ignored. AtomicRelease.Reconcile says
	// Reconciling while it has retries left, and Stalled after that.
	{group: "helm.toolkit.fluxcd.io", requires: projectNeedsReady, ignores: []string{"Drifted", "TestSuccess"}, retriesWhile: "Reconciling"},
	// finalizeStatus.
	{group: ".toolkit.fluxcd.io", requires: projectNeedsReady},

	// Tekton: GetPipelineConditionStatus and MakeTaskRunStatus say Unknown until the end, whatever the reason.
	{group: "tekton.dev", kinds: "Task ClusterTask Pipeline StepAction VerificationPolicy", configuration: true},
	{group: "tekton.dev", kinds: "*Run", requires: []string{"Succeeded"}, alone: true, reasons: meaning(Failed, "*")},
	{group: "triggers.tekton.dev", kinds: "Trigger *TriggerBinding TriggerTemplate *Interceptor", configuration: true},
}

func applicationBehind(object map[string]any) string {
	if object["operation"] != nil && customText(object, "status.operationState.phase") != "Running" {
		return "a sync has been asked for, and has not begun"
	}
	compared := customField(object, "status.sync.comparedTo")
	paths := []string{"source", "destination.namespace", "destination.name", "destination.server"}
	if !customBlank(customField(object, "spec.sources")) {
		paths[0] = "sources"
	}
	for _, path := range paths {
		if want := withoutZeros(customField(object["spec"], path)); compared != nil && want != nil && !reflect.DeepEqual(want, withoutZeros(customField(compared, path))) {
			return "its status is about an earlier spec." + path
		}
	}
	return ""
}

// withoutZeros drops what a Go controller leaves out when it copies a value.
func withoutZeros(value any) any {
	switch v := value.(type) {
	case map[string]any:
		fields := map[string]any{}
		for key, field := range v {
			if field = withoutZeros(field); field != nil {
				fields[key] = field
			}
		}
		if len(fields) > 0 {
			return fields
		}
	case []any:
		var items []any
		for _, item := range v {
			items = append(items, withoutZeros(item))
		}
		if len(items) > 0 {
			return items
		}
	default:
		if value != nil && !reflect.ValueOf(value).IsZero() {
			return value
		}
	}
	return nil
}

// rolloutBehind is for a Rollout whose template is a Deployment's, and so changes with no new generation.
func rolloutBehind(object map[string]any) string {
	annotations, _ := customField(object, "metadata.annotations").(map[string]any)
	generation, _ := wholeNumber(annotations["rollout.argoproj.io/workload-generation"])
	if v, behind := generationBehind(generation, customField(object, "status.workloadObservedGeneration")); behind {
		return "of the workload that it refers to, " + v.Message
	}
	return ""
}
