package acctest

import (
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"
)

// Deployment returns a Deployment of the scenario. Like the other workloads, it is a YAML document
// that can be joined to others with "+", has no namespace, and is labelled app=NAME, pods included.
func (s Scenario) Deployment(name string, replicas int32) string {
	return document(appsv1.Deployment{
		TypeMeta:   metav1.TypeMeta{APIVersion: "apps/v1", Kind: "Deployment"},
		ObjectMeta: labelled(name),
		Spec: appsv1.DeploymentSpec{
			Replicas: &replicas,
			Selector: selector(name),
			Template: s.template(name, corev1.RestartPolicyAlways),
		},
	})
}

// StatefulSet returns a StatefulSet of the scenario.
func (s Scenario) StatefulSet(name string, replicas int32) string {
	return document(appsv1.StatefulSet{
		TypeMeta:   metav1.TypeMeta{APIVersion: "apps/v1", Kind: "StatefulSet"},
		ObjectMeta: labelled(name),
		Spec: appsv1.StatefulSetSpec{
			Replicas:    &replicas,
			ServiceName: name,
			Selector:    selector(name),
			Template:    s.template(name, corev1.RestartPolicyAlways),
		},
	})
}

// DaemonSet returns a DaemonSet of the scenario.
func (s Scenario) DaemonSet(name string) string {
	return document(appsv1.DaemonSet{
		TypeMeta:   metav1.TypeMeta{APIVersion: "apps/v1", Kind: "DaemonSet"},
		ObjectMeta: labelled(name),
		Spec:       appsv1.DaemonSetSpec{Selector: selector(name), Template: s.template(name, corev1.RestartPolicyAlways)},
	})
}

// Job returns a Job of the scenario. The restart policy is "Never" or "OnFailure".
func (s Scenario) Job(name string, restart corev1.RestartPolicy, backoffLimit int32) string {
	return document(batchv1.Job{
		TypeMeta:   metav1.TypeMeta{APIVersion: "batch/v1", Kind: "Job"},
		ObjectMeta: labelled(name),
		Spec:       batchv1.JobSpec{BackoffLimit: &backoffLimit, Template: s.template(name, restart)},
	})
}

// Pod returns a bare Pod of the scenario.
func (s Scenario) Pod(name string, restart corev1.RestartPolicy) string {
	meta := labelled(name)
	meta.Annotations = s.annotations
	return document(corev1.Pod{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Pod"}, ObjectMeta: meta, Spec: s.podSpec(restart)})
}

func (s Scenario) template(name string, restart corev1.RestartPolicy) corev1.PodTemplateSpec {
	return corev1.PodTemplateSpec{
		ObjectMeta: metav1.ObjectMeta{Labels: labelled(name).Labels, Annotations: s.annotations},
		Spec:       s.podSpec(restart),
	}
}

func labelled(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Name: name, Labels: map[string]string{"app": name}}
}

func selector(name string) *metav1.LabelSelector {
	return &metav1.LabelSelector{MatchLabels: labelled(name).Labels}
}

func document(object any) string {
	text, err := yaml.Marshal(object)
	if err != nil {
		// The API types always marshal.
		panic(err)
	}
	return "---\n" + string(text)
}
