package status

import (
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// customObject builds an object at generation 2 from "Kind.group" and the YAML of its other fields.
func customObject(t *testing.T, kind, fields string) *unstructured.Unstructured {
	t.Helper()
	object := map[string]any{}
	if err := yaml.Unmarshal([]byte("{"+fields+"}"), &object); err != nil {
		t.Fatalf("fixture %s: %v", fields, err)
	}
	kind, group, _ := strings.Cut(kind, ".")
	object["apiVersion"], object["kind"] = group+"/v1", kind
	object["metadata"] = map[string]any{"name": "a", "namespace": "shop", "generation": int64(2)}
	return &unstructured.Unstructured{Object: object}
}

// conditionsYAML turns "Ready=False/Creating" into a conditions field.
func conditionsYAML(conditions ...string) string {
	for i, c := range conditions {
		name, rest, _ := strings.Cut(c, "=")
		rest, generation, dated := strings.Cut(rest, "@")
		status, reason, _ := strings.Cut(rest, "/")
		conditions[i] = "{type: " + name + ", status: '" + status + "', reason: '" + reason + "'"
		if dated {
			conditions[i] += ", observedGeneration: " + generation
		}
		conditions[i] += "}"
	}
	return "conditions: [" + strings.Join(conditions, ", ") + "]"
}

func TestCustomReadsAStatusByConvention(t *testing.T) {
	c := conditionsYAML
	for _, tc := range []struct {
		name, status string
		want         State
		says         string
	}{
		{"Ready", c("Ready=True"), Ready, "Ready is True"},
		{"a member's count", c("RepoReady=True") + ", instances: [{name: a, replicas: 2, readyReplicas: 1}]", Progressing, "instances[a]: 1 of 2"},
		{"a member's full count proves nothing", "instances: [{replicas: 2, readyReplicas: 2}]", Unknown, ""},
		{"a count with its own target", c("Accepted=True") + ", readyClusters: 0, desiredReadyClusters: 1", Progressing, "0 of 1 clusters"},
		{"a count against a size", "phase: Running, ready: 1, size: 3", Progressing, "1 of 3"},
		{"not up to date", "replicas: 3, readyReplicas: 3, upToDateReplicas: 1", Progressing, "1 of 3 replicas are updated"},
		{"none on the new revision", "replicas: 3, readyReplicas: 3, currentRevision: a, updateRevision: b", Progressing, "updateRevision is b"},
		{"short of its version", "phase: Running, currentVersion: v1.1.0, targetVersion: v1.2.0", Progressing, "targetVersion is v1.2.0"},
		{"at a patch of its version", "phase: Running, currentVersion: 1.2.3, targetVersion: v1.2", Ready, ""},
		{"at a version that only starts alike", "phase: Running, currentVersion: v1.20.0, targetVersion: v1.2", Progressing, ""},
		{"at a version that only ends alike", "phase: Running, currentVersion: v3.1.2, targetVersion: v1.2", Progressing, ""},
		{"the last generation", c("Synced=True") + ", lastGeneration: 1", Progressing, "generation 1"},
		{"a strange phase beside a part", c("NetworkReady=True") + ", phase: Quiesced", Unknown, "Quiesced"},
		{"a strange phase beside bad news", c("Ready=False") + ", phase: Quiesced", Progressing, "Ready is False"},
		{"a setting is no phase", "backupStatus: Enabled", Unknown, ""},
		{"a strange phase beside Ready", c("Ready=True") + ", phase: Steady", Ready, ""},
		{"a part at strange work", "operationalStatus: OK, provisioning: {state: inspecting}", Progressing, "inspecting"},
		{"in service", "phase: Enabled", Ready, ""},
		{"rolled back", "state: UPDATE_ROLLBACK_COMPLETE", Failing, ""},
		{"removed", "state: DELETE_COMPLETE", Progressing, ""},
		{"Ansible at work", `conditions: [{type: Running, status: "True", reason: Running, message: Running reconciliation}]`, Progressing, ""},
		{"Ansible at rest", `conditions: [{type: Running, status: "True", reason: Successful, message: Awaiting next reconciliation}]`, Ready, ""},
		{"still creating", c("Ready=False/Creating"), Progressing, "Ready is False (Creating)"},
		{"a reason that says failure", c("Ready=False/InstallFailed"), Failing, "InstallFailed"},
		{"a negated need", c("Ready=False/SecretNotFound"), Failing, ""},
		{"a dependency that is not ready", c("Ready=False/DependencyNotReady"), Progressing, ""},
		{"Unknown is never a failure", c("Ready=Unknown/InstallFailed"), Progressing, ""},
		{"a message that says failure", `conditions: [{type: Ready, status: "False", message: "login failed"}]`, Failing, "login failed"},
		{"a message that only counts failures", `conditions: [{type: Ready, status: "False", message: "2 up, 0 failed"}]`, Progressing, ""},
		{"a message with an unlucky name", `conditions: [{type: Ready, status: "False", message: "error-pages is down"}]`, Progressing, ""},
		{"severity", `conditions: [{type: Ready, status: "False", severity: Error}]`, Failing, ""},
		{"stalled", c("Ready=False", "Stalled=True/BadChart"), Failed, "BadChart"},
		{"did not succeed", c("Succeeded=False/StepExited"), Failed, "StepExited"},
		{"has not yet succeeded", c("Succeeded=False/Running"), Progressing, ""},
		{"succeeded", c("Succeeded=True"), Ready, ""},
		{"Available", c("Available=True", "Degraded=False", "Progressing=False"), Ready, ""},
		{"Healthy", c("Healthy=True"), Ready, ""},
		{"Programmed", c("Programmed=False/Pending", "Accepted=True"), Progressing, ""},
		{"ready but out of sync", c("Ready=True", "Synced=False/ReconcileError"), Failing, ""},
		{"ready but degraded", c("Ready=True", "Degraded=True"), Failing, ""},
		{"ready but reconciling", c("Ready=True", "Reconciling=True"), Progressing, ""},
		{"Progressing that is over", c("Available=True", "Progressing=True/NewReplicaSetAvailable"), Ready, ""},
		{"Progressing that gave up", c("Available=True", "Progressing=False/ProgressDeadlineExceeded"), Failing, ""},
		{"no trouble is not readiness", c("Degraded=False"), Unknown, ""},
		{"a first step is not readiness", c("Initialized=True"), Unknown, ""},
		{"parts decide with no summary", c("StoreReady=True", "ProxyReady=False"), Progressing, "ProxyReady"},
		{"a part that is off", c("Ready=True", "BackupReady=False", "TLSReady=False/NotConfigured"), Ready, ""},
		{"a part that has failed", c("Ready=True", "StoreReady=False/MountFailed"), Failing, ""},
		{"news, settings and history", c("Available=True", "UpgradeAvailable=False", "ScalingEnabled=True", "LastBackupFailed=True", "Warning=True"), Ready, ""},
		{"partly ready", c("PartiallyReady=True"), Progressing, ""},
		{"complete by failing", c("Complete=True/JobFailed"), Failing, ""},

		{"a good phase", `phase: Running`, Ready, "status.phase is Running"},
		{"a finished phase", `state: PROVISIONING_COMPLETE`, Ready, ""},
		{"a busy phase", `phase: Provisioning, message: disk 1 of 2`, Progressing, "disk 1 of 2"},
		{"a phase that waits for good news", `phase: CheckingReady`, Progressing, ""},
		{"a negated phase", `state: NotReady`, Progressing, ""},
		{"a bad phase", `state: CREATE_FAILED`, Failing, ""},
		{"a paused phase", `phase: Paused`, Suspended, ""},
		{"a strange phase", `phase: Marinating`, Unknown, ""},
		{"a strange phase beside a good part", `phase: Marinating, ` + c("ConfigValid=True"), Progressing, ""},
		{"a phase against Ready", `phase: Upgrading, ` + c("Ready=True"), Progressing, ""},
		{"health in a map", `health: {status: Degraded}, phase: Running`, Failing, "status.health.status"},
		{"a bool", `ready: true`, Ready, ""},
		{"a false bool", `ready: false, phase: Running`, Progressing, ""},
		{"a flag of work", `isUpgrading: true, ` + c("Ready=True"), Progressing, "status.isUpgrading is true"},
		{"a flag of work to come", `restartPending: true, phase: Running`, Progressing, "restartPending"},
		{"a flag of work in progress", `rolloutInProgress: "true", ready: true`, Progressing, "rolloutInProgress"},
		{"flags of no work", `upgrading: false, autoScaling: true, submitted: true, phase: Running`, Ready, ""},
		{"an upgrade beside Ready", `upgradeStatus: InProgress, ` + c("Ready=True"), Progressing, "status.upgradeStatus is InProgress"},
		{"a failed rollout beside Ready", `rollout: {phase: Failed, message: no quota}, ` + c("Ready=True"), Failing, "no quota"},
		{"no upgrade, and other work", `upgradeStatus: NotAvailable, backupStatus: InProgress, ` + c("Ready=True"), Ready, ""},
		{"the last error", `phase: Running, lastError: no route to host`, Progressing, "no route to host"},
		{"the last error beside Ready", `lastError: no route to host, ` + c("Ready=True"), Ready, ""},
		{"an error field", `ready: false, error: {message: no space}`, Failing, "no space"},
		{"an empty error field", `ready: true, error: "", errors: []`, Ready, ""},

		{"all replicas", `replicas: 3, readyReplicas: 3`, Ready, "3 of 3 replicas are ready"},
		{"some replicas", `replicas: 3, readyReplicas: 1, ` + c("Ready=True"), Progressing, "1 of 3"},
		{"an omitted zero", `replicas: 3`, Progressing, ""},
		{"old replicas", `desiredReplicas: 2, replicas: 3, readyReplicas: 2, updatedReplicas: 2`, Progressing, "updated"},
		{"none of none", `replicas: 0, readyReplicas: 0`, Unknown, ""},
		{"a ratio", `workersReady: 1/2`, Progressing, "1 of 2 workers"},
		{"counts for each pool", `pools: {a: {nodes: 2, readyNodes: 2}, b: {nodes: 2, readyNodes: 0}}`, Progressing, "status.pools.b"},
		{"spare capacity", `availableIPs: 3, totalIPs: 250, phase: Ready`, Ready, ""},

		{"every parent", `parents: [{` + c("Accepted=True") + `}, {` + c("Accepted=True") + `}]`, Ready, ""},
		{"one listener", c("Programmed=True") + `, listeners: [{name: tls, ` + c("ResolvedRefs=False/InvalidCertificateRef") + `}]`, Failing, "status.listeners[tls]"},
		{"a parent that has not accepted", `parents: [{` + c("ResolvedRefs=True") + `}]`, Progressing, ""},
		{"a stale parent", `parents: [{` + c("Accepted=True@1") + `}]`, Progressing, "generation 1"},
		{"a leftover parent", `parents: [{controllerName: x, ` + c("Accepted=False@1") + `}, {controllerName: x, ` + c("Accepted=True@2") + `}]`, Ready, ""},
		{"a broken member", c("Ready=True") + `, shards: [{name: s1, phase: Failed}]`, Failing, "status.shards[s1]"},
		{"a failure on record", c("Ready=True") + `, history: [{phase: Failed}], recentRuns: [{phase: Failed}]`, Ready, ""},

		{"errors of a replica", `created: false, byPod: [{id: a, observedGeneration: 2, errors: [{message: bad rego}]}]`, Failing, "status.byPod[a] has an error: bad rego"},
		{"each replica has it", `byPod: [{id: a, observedGeneration: 2}, {id: b, observedGeneration: 2}]`, Ready, ""},
		{"one replica has not", `byPod: [{id: a, observedGeneration: 2}, {id: b, observedGeneration: 1}]`, Progressing, ""},
		{"errors by a longer name", `validationErrors: [no such zone]`, Failing, "no such zone"},
		{"a refusal with only a message", `conditions: [{type: Valid, status: "False", message: that feature is off}]`, Failing, ""},
		{"a sync under way", `conditions: [{type: Synced, status: "False", message: waiting for the cloud}]`, Progressing, ""},
		{"unavailable, with an error", `phase: Unavailable, message: "error: no bucket"`, Failing, ""},
		{"a part's health", c("Ready=True") + `, store: {health: HEALTH_ERR}`, Failing, ""},
		{"the scale subresource", c("Ready=True") + `, scale: {statusReplicas: 0/2}`, Progressing, "0 of 2"},
		{"a nested bool", `summary: {ready: true}`, Ready, ""},
		{"the time of a sync", `lastSyncTime: "2024-01-01T00:00:00Z"`, Ready, ""},
		{"that time beside a denial", `lastSyncTime: "2024-01-01T00:00:00Z", noTargets: true`, Unknown, ""},
		{"that time beside a strange phase", `lastSyncTime: "2024-01-01T00:00:00Z", state: Quiesced`, Unknown, ""},
		{"a strange condition with a good reason", c("Wired=True/Success"), Ready, ""},
		{"one of two", c("Wired=True/Success", "Plumbed=False"), Unknown, ""},
		{"a log of conditions", c("Ready=True", "Failed=True", "Ready=True"), Ready, ""},
		{"a log that ends badly", c("Failed=True", "Ready=True", "Failed=True"), Failing, ""},
		{"a stage that is over", `conditions: [{type: Creating, status: "True", lastTransitionTime: "2024-01-01T00:00:00Z"},
			{type: Ready, status: "True", lastTransitionTime: "2024-02-01T00:00:00Z"}]`, Ready, ""},
		{"a trouble that may not be", `conditions: [{type: Degraded, status: "True", lastTransitionTime: "2024-01-01T00:00:00Z"},
			{type: Ready, status: "True", lastTransitionTime: "2024-02-01T00:00:00Z"}]`, Failing, ""},

		{"a stale status", `observedGeneration: 1, ` + c("Stalled=True"), Progressing, "generation 1, and not yet generation 2"},
		{"a stale Ready", `phase: Failed, ` + c("Ready=False/Failed@1"), Progressing, "generation 1, and not yet generation 2"},
		{"a stale part", c("ConfigValid=True@2", "PodsReady=True@1"), Progressing, ""},
		{"a stale trouble beside a current Ready", c("Ready=True@2", "Degraded=True@1"), Ready, ""},
		{"a generation by another name", `lastReconciledGeneration: 1, phase: Ready`, Progressing, ""},
		{"a generation as text", `observedGeneration: "1", phase: Ready`, Progressing, ""},
		{"a hash for a generation", `observedGeneration: 5f7c9b, phase: Ready`, Ready, ""},
		{"the later duplicate", c("Ready=True", "Ready=False"), Progressing, ""},
		{"the newer duplicate", `conditions: [{type: Ready, status: "True", lastTransitionTime: "2024-02-01T00:00:00Z"},
			{type: Ready, status: "False", lastTransitionTime: "2024-01-01T00:00:00Z"}]`, Ready, ""},
		{"conditions as a map", `conditions: {Ready: {status: true}}`, Ready, ""},
		{"null conditions", `conditions: null`, Progressing, "no status yet"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			got := Custom(customObject(t, "Widget.example.com", "status: {"+tc.status+"}"), false)
			if got.State != tc.want || !strings.Contains(got.Message, tc.says) {
				t.Errorf("got %s: %s; want %s: ...%s...", got.State, got.Message, tc.want, tc.says)
			}
			if strings.Contains(got.Hint, "on_unknown") != (got.State == Unknown) {
				t.Errorf("on_unknown must be offered just where it helps, but it is %s with the hint %q", got.State, got.Hint)
			}
		})
	}
}

func TestCustomReadsTheKindAndTheSpec(t *testing.T) {
	c := conditionsYAML
	accepted := `{parentRef: {name: a, namespace: shop}, ` + c("Accepted=True") + `}`
	for _, tc := range []struct {
		name, kind, fields string
		want               State
	}{
		{"a running backup", "Backup", `status: {phase: Running}`, Progressing},
		{"a backup with ready pods", "Backup", `status: {replicas: 1, readyReplicas: 1, ` + c("PodsReady=True", "Accepted=True") + `}`, Unknown},
		{"a finished job", "TrainingJob", `status: {` + c("Running=False", "Complete=True") + `}`, Ready},
		{"a failed job", "TrainingJob", `status: {phase: Failed}`, Failed},
		{"a schedule", "ScheduledBackup", `status: {phase: Active}`, Ready},
		{"a schedule that has fired", "CronWidget", `status: {lastScheduleTime: "2024-01-01T00:00:00Z"}`, Ready},
		{"a schedule that has fired and broken", "CronWidget", `status: {lastScheduleTime: "2024-01-01T00:00:00Z", phase: Error}`, Failing},
		{"something else that was scheduled", "Widget", `status: {lastScheduledTime: "2024-01-01T00:00:00Z"}`, Unknown},
		{"fewer than the spec asks", "Widget", `spec: {replicas: 3}, status: {replicas: 2, readyReplicas: 2}`, Progressing},
		{"behind its spec's version", "Widget", `spec: {version: v8.2.0}, status: {phase: Running, version: 8.1.4-debian}`, Progressing},
		{"behind by number, not by letter", "Widget", `spec: {version: "1.10"}, status: {phase: Running, currentVersion: "1.9"}`, Progressing},
		{"upgraded by its cloud", "Widget", `spec: {version: "16.2"}, status: {phase: Running, version: "16.4"}`, Ready},
		{"at its spec's version", "Widget", `spec: {version: 8.2.x}, status: {phase: Running, version: Widget 8.2.7}`, Ready},
		{"at its spec's version, less exactly", "Widget", `spec: {version: 8.2.0-ent}, status: {phase: Running, version: "8.2"}`, Ready},
		{"its operator's version beside its own", "Widget", `spec: {version: 8.2.0}, status: {phase: Running, currentVersion: 8.2.0, version: 0.9.1}`, Ready},
		{"a channel for a version", "Widget", `spec: {version: stable}, status: {phase: Running, version: 8.1.4}`, Ready},
		{"a range for a version", "Widget", `spec: {version: ">=8.0"}, status: {phase: Running, version: 8.1.4}`, Ready},
		{"a span for a version", "Widget", `spec: {version: "8.0 - 8.2"}, status: {phase: Running, version: 8.1.4}`, Ready},
		{"a status that is only a count", "Widget", `spec: {members: 3}, status: {members: 3}`, Ready},
		{"that count falls short", "Widget", `spec: {members: 3}, status: {members: 1}`, Progressing},
		{"a status that is one word", "Widget", `status: Running`, Ready},
		{"scaled to zero", "Widget", `spec: {replicas: 0}, status: {readyReplicas: 0}`, Ready},
		{"suspended with work left", "Widget", `spec: {suspend: true}, status: {phase: Pending}`, Suspended},
		{"suspended when done", "Widget", `spec: {suspend: true}, status: {phase: Ready}`, Ready},
		{"a silent parent", "Route", `spec: {parentRefs: [{name: a}, {name: b}]}, status: {parents: [` + accepted + `]}`, Progressing},
		{"a dropped parent", "Route", `spec: {parentRefs: [{name: a}]}, status: {parents: [` + accepted + `, {parentRef: {name: b}}]}`, Ready},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if got := Custom(customObject(t, tc.kind+".example.com", tc.fields), false); got.State != tc.want {
				t.Errorf("got %s: %s; want %s", got.State, got.Message, tc.want)
			}
		})
	}
}

func TestCustomWithNoStatusWaitsUnlessNoneCanCome(t *testing.T) {
	widget := customObject(t, "Widget.example.com", "")
	if got := Custom(widget, false); got.State != Progressing || !strings.Contains(got.Hint, `until = "exists"`) {
		t.Errorf("with a status subresource: %+v", got)
	}
	if got := Custom(widget, true); got.State != Ready {
		t.Errorf("with none: %+v", got)
	}
	for _, kind := range []string{"Application.argoproj.io", "Backup.example.com"} {
		if got := Custom(customObject(t, kind, ""), true); got.State != Progressing {
			t.Errorf("%s gets a status without the subresource: %+v", kind, got)
		}
	}
}

func TestCustomSaysHowToWriteARule(t *testing.T) {
	got := Custom(customObject(t, "Widget.example.com", "status: {colour: teal}"), true)
	if got.State != Unknown || got.Class != Unrecognized || got.Reason != "UnrecognizedStatus" || !strings.Contains(got.Hint, "ready_when") {
		t.Errorf("got %+v", got)
	}
}

func TestHasConditionsNamesWhatIsUnmet(t *testing.T) {
	obj := customObject(t, "Widget.example.com", "status: {"+conditionsYAML("Synced=True@2", "Ready=False/Failed", "Old=True@1")+"}")
	for _, tc := range []struct {
		want    map[string]string
		state   State
		message string
	}{
		{map[string]string{"synced": "true", "Ready": "False"}, Ready, "Ready is False, Synced is True"},
		{map[string]string{"Ready": "True", "Synced": "True"}, Progressing, "Ready is False, not True (Failed)"},
		{map[string]string{"Gone": "False"}, Progressing, "it has no Gone condition (it has Old, Ready, Synced)"},
		{map[string]string{"Old": "True"}, Progressing, "Old is out of date: its controller has observed generation 1, and not yet generation 2"},
	} {
		if got := HasConditions(obj, tc.want); got.State != tc.state || got.Message != tc.message {
			t.Errorf("%v: got %s: %s", tc.want, got.State, got.Message)
		}
	}
}
