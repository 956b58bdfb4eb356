package status

import (
	"maps"
	"regexp"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/runtime"

	"terraform-provider-k8s/internal/readiness/kube"
)

// exceededQuota is how the admission plugin words a refusal.
var exceededQuota = regexp.MustCompile(`exceeded quota: (\S+), requested: (\S+), used:`)

// excuseQuota turns a refusal by a quota into progress while the workload's own departing pods hold
// that quota, and afterwards until its controller, which backs off meanwhile, tries again.
func excuseQuota(s scope, n *ResourceStatus, departing bool) {
	match := exceededQuota.FindStringSubmatch(n.Text())
	if s.drained = match != nil && (s.drained || departing); match == nil || n.State != Failing || n.Pods.Culprit != nil && n.Pods.Culprit.Result.State <= Failing {
		return
	}
	why := "its own old pods hold the quota, and are on their way out"
	if !departing {
		quota, read := s.Get(kube.ResourceQuotas, kube.Key{Namespace: n.Object.GetNamespace(), Name: match[1]})
		if read.Forbidden() && !s.drained || read.OK() && quota != nil && !hasRoom(quota, match[2]) || !read.OK() && !read.Forbidden() && !s.drained {
			return
		}
		why = "the quota has room now, and its controller has yet to try again"
	}
	n.State, n.Message, n.Cause = Progressing, why+" ("+n.Text()+")", ""
}

// hasRoom reports whether a ResourceQuota would now admit a request such as "pods=1,requests.cpu=2".
func hasRoom(obj *Object, requested string) bool {
	var quota corev1.ResourceQuota
	if runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &quota) != nil {
		return false
	}
	for item := range strings.SplitSeq(requested, ",") {
		name, amount, _ := strings.Cut(item, "=")
		total, err := resource.ParseQuantity(amount)
		total.Add(quota.Status.Used[corev1.ResourceName(name)])
		if hard, limited := quota.Status.Hard[corev1.ResourceName(name)]; err != nil || limited && total.Cmp(hard) > 0 {
			return false
		}
	}
	return true
}

// A ResourceQuota is ready once its controller has taken in its limits. Until then pods are refused,
// or are admitted by the old ones.
func quotaRule(quota *corev1.ResourceQuota) Result {
	if !maps.EqualFunc(quota.Spec.Hard, quota.Status.Hard, resource.Quantity.Equal) {
		return Is(Progressing, "NotEnforced", "its controller has not taken in its limits yet")
	}
	return Exists()
}
