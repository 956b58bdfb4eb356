package status

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

// builtinObject reads "apiVersion Kind" and the inside of a YAML flow map.
func builtinObject(t *testing.T, kind, body string) *unstructured.Unstructured {
	t.Helper()
	apiVersion, kind, _ := strings.Cut(kind, " ")
	data, err := yaml.YAMLToJSON([]byte("{apiVersion: " + apiVersion + ", kind: " + kind + ", " + body + "}"))
	obj := &unstructured.Unstructured{}
	if err == nil {
		err = obj.UnmarshalJSON(data)
	}
	if err != nil {
		t.Fatal(err)
	}
	return obj
}

type builtinCase struct {
	name, kind, body string
	state            State
	// says is in the reason, the message or the warning.
	says string
}

func builtinCheck(t *testing.T, cases []builtinCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			v := Of(builtinObject(t, c.kind, c.body))
			if v.State != c.state || !strings.Contains(v.Reason+": "+v.Message+" warning: "+v.Warning, c.says) {
				t.Errorf("got %+v, want %s with %q", v, c.state, c.says)
			}
		})
	}
}

func builtinCondition(fields string) string {
	return `status: {conditions: [{` + fields + `}]}`
}

func TestBuiltInKinds(t *testing.T) {
	const (
		service = "v1 Service"
		claim   = "v1 PersistentVolumeClaim"
		hpa     = "autoscaling/v2 HorizontalPodAutoscaler"
		csr     = "certificates.k8s.io/v1 CertificateSigningRequest"
		crd     = "apiextensions.k8s.io/v1 CustomResourceDefinition"
		webhook = "admissionregistration.k8s.io/v1 MutatingWebhookConfiguration"
		growing = `spec: {resources: {requests: {storage: 2Gi}}}, status: {phase: Bound, capacity: {storage: 1Gi}`
		served  = `conditions: [{type: Established, status: "True"}, {type: NamesAccepted, status: "True"}]`
	)
	builtinCheck(t, []builtinCase{
		{"ExternalName Service", service, `spec: {type: ExternalName}`, Ready, ""},
		{"headless Service", service, `spec: {clusterIP: None, selector: {a: b}}`, Ready, ""},
		{"load balancer with no address", service, `spec: {type: LoadBalancer, loadBalancerClass: x/nlb}`, Progressing, `"x/nlb"`},
		{"load balancer with an empty entry", service, `spec: {type: LoadBalancer}, status: {loadBalancer: {ingress: [{}]}}`, Progressing, "default"},
		{"load balancer", service, `spec: {type: LoadBalancer}, status: {loadBalancer: {ingress: [{hostname: lb.test}]}}`, Ready, "lb.test"},
		{"Ingress with no address", "networking.k8s.io/v1 Ingress", `spec: {ingressClassName: nginx}`, Progressing, `"nginx"`},
		{"Ingress", "networking.k8s.io/v1 Ingress", `status: {loadBalancer: {ingress: [{ip: 192.0.2.1}]}}`, Ready, ""},
		{"bound claim", claim, `status: {phase: Bound}`, Ready, ""},
		{"growing claim", claim, growing + `}`, Progressing, "asks for 2Gi, and has 1Gi"},
		{"claim that grows when mounted", claim, growing + `, conditions: [{type: FileSystemResizePending, status: "True"}]}`, Ready, "when a pod mounts it"},
		{"claim that cannot grow", claim, growing + `, conditions: [{type: ControllerResizeError, status: "True", message: no space}]}`, Failing, "no space"},
		{"claim whose growth is infeasible", claim, growing + `, allocatedResourceStatuses: {storage: NodeResizeInfeasible}}`, Failing, ""},
		{"claim with new attributes", claim, `spec: {volumeAttributesClassName: fast}, status: {phase: Bound}`, Progressing, "fast"},
		{"load balancer with a bad port", service, `spec: {type: LoadBalancer}, status: {loadBalancer: {ingress: [{ip: 192.0.2.1, ports: [{port: 53, error: Mixed}]}]}}`, Failing, "port 53"},
		{"quota with new limits", "v1 ResourceQuota", `spec: {hard: {pods: 2}}, status: {hard: {pods: 1}}`, Progressing, ""},
		{"dangling flow schema", "flowcontrol.apiserver.k8s.io/v1 FlowSchema", builtinCondition(`type: Dangling, status: "True"`), Progressing, ""},
		{"policy with a type error", "admissionregistration.k8s.io/v1 ValidatingAdmissionPolicy", `status: {typeChecking: {expressionWarnings: [{warning: no field}]}}`, Ready, "no field"},
		{"Node under pressure", "v1 Node", builtinCondition(`type: Ready, status: "True"}, {type: DiskPressure, status: "True"`), Ready, "warning: it has DiskPressure"},
		{"budget that cannot count", "policy/v1 PodDisruptionBudget", `status: {observedGeneration: 1, conditions: [{type: DisruptionAllowed, reason: SyncFailed}]}`, Ready, "blocks every eviction"},
		{"stuck CRD", crd, `metadata: {deletionTimestamp: "2026-01-01T00:00:00Z"}, ` + builtinCondition(`type: Terminating, status: "True", message: could not list`), Terminating, "could not list"},
		{"lost claim", claim, `status: {phase: Lost}`, Failed, ""},
		{"pending claim", claim, `status: {phase: Pending}`, Progressing, ""},
		{"available volume", "v1 PersistentVolume", `status: {phase: Available}`, Ready, ""},
		{"failed volume", "v1 PersistentVolume", `status: {phase: Failed, message: no recycler}`, Failed, "no recycler"},
		{"Node", "v1 Node", builtinCondition(`type: Ready, status: "True"`), Ready, ""},
		{"Node with no network plugin", "v1 Node", builtinCondition(`type: Ready, status: "False", message: no CNI`), Progressing, "no CNI"},
		{"Namespace", "v1 Namespace", `status: {phase: Active}`, Ready, ""},
		{"stuck Namespace", "v1 Namespace", `metadata: {deletionTimestamp: "2026-01-01T00:00:00Z"}, ` +
			builtinCondition(`type: NamespaceContentRemaining, status: "True", message: 2 widgets`), Terminating, "2 widgets"},
		{"APIService", "apiregistration.k8s.io/v1 APIService", builtinCondition(`type: Available, status: "True"`), Ready, ""},
		{"dead APIService", "apiregistration.k8s.io/v1 APIService", builtinCondition(`type: Available, status: "False", reason: MissingEndpoints`), Progressing, "MissingEndpoints"},
		{"new HPA", hpa, `status: {}`, Progressing, ""},
		{"HPA with no metrics", hpa, `status: {conditions: [{type: AbleToScale, status: "True"}, {type: ScalingActive, status: "False"}]}`, Ready, "warning: it has no metrics"},
		{"HPA at v1", "autoscaling/v1 HorizontalPodAutoscaler",
			`metadata: {annotations: {autoscaling.alpha.kubernetes.io/conditions: '[{"type":"AbleToScale","status":"True"}]'}}`, Ready, ""},
		{"new budget", "policy/v1 PodDisruptionBudget", `metadata: {generation: 1}`, Progressing, ""},
		{"budget that allows nothing", "policy/v1 PodDisruptionBudget", `metadata: {generation: 1}, status: {observedGeneration: 1, disruptionsAllowed: 0}`, Ready, ""},
		{"approved request", csr, builtinCondition(`type: Approved, status: "True"`), Progressing, "not issued"},
		{"denied request", csr, builtinCondition(`type: Denied, status: "True"`), Failed, ""},
		{"issued request", csr, `status: {certificate: eA==}`, Ready, ""},
		{"empty token Secret", "v1 Secret", `type: kubernetes.io/service-account-token`, Progressing, ""},
		{"token Secret", "v1 Secret", `type: kubernetes.io/service-account-token, data: {token: eA==}`, Ready, ""},
		{"webhook at a URL", webhook, `webhooks: [{clientConfig: {url: "https://x.test"}}]`, Ready, ""},
		{"webhook at a Service", webhook, `webhooks: [{clientConfig: {service: {namespace: a, name: b}}}]`, Unknown, "a/b"},
		{"ConfigMap", "v1 ConfigMap", `data: {}`, Ready, ""},
		{"Role", "rbac.authorization.k8s.io/v1 Role", `rules: []`, Ready, ""},
		{"suspended CronJob", "batch/v1 CronJob", `spec: {suspend: true}, status: {lastScheduleTime: "2026-01-01T00:00:00Z"}`, Ready, ""},
		{"ServiceCIDR that is not Ready", "networking.k8s.io/v1 ServiceCIDR", builtinCondition(`type: Ready, status: "False"`), Progressing, ""},
		{"deletion", "v1 ConfigMap", `metadata: {deletionTimestamp: "2026-01-01T00:00:30Z", deletionGracePeriodSeconds: 30, finalizers: [a/b]}`,
			Terminating, "began at 2026-01-01T00:00:00Z; finalizers: a/b"},
		{"CRD", crd, `spec: {names: {plural: a}}, status: {acceptedNames: {plural: a}, ` + served + `}`, Ready, ""},
		{"CRD with a new name", crd, `spec: {names: {plural: a, shortNames: [b]}}, status: {acceptedNames: {plural: a}, ` + served + `}`, Progressing, ""},
		{"CRD whose clash was put right", crd, `spec: {names: {plural: a}}, status: {acceptedNames: {plural: a},
		  conditions: [{type: Established, status: "True"}, {type: NamesAccepted, status: "False"}]}`, Ready, "left over"},
		{"CRD whose name is taken", crd, builtinCondition(`type: NamesAccepted, status: "False", reason: KindConflict`), Failing, "KindConflict"},
	})
}
