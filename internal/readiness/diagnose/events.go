package diagnose

import (
	"cmp"
	"context"
	"regexp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"

	"terraform-provider-k8s/internal/readiness/cluster"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/report"
	"terraform-provider-k8s/internal/readiness/status"
)

// gatherEvents reads the events of each object on the way down to the cause, the deepest first. gap
// says why it could not read them all.
func gatherEvents(ctx context.Context, client *cluster.Client, top status.ResourceStatus) (all []report.Event, gap string) {
	path := []status.ResourceStatus{top}
	for last := top; len(last.Children) > 0; {
		last = last.Children[0]
		path = append(path, last)
	}
	isWarning := func(event report.Event) bool { return event.Warning }
	for _, object := range slices.Backward(path) {
		if object.UID == "" {
			continue
		}
		events, err := Events(ctx, client, object.Ref.Namespace, object.UID)
		if kube.Is(err, kube.Forbidden) {
			return all, "Events are not shown: grant list on events."
		}
		if err != nil {
			return all, "Events could not be read: " + describeGap(ctx, err) + "."
		}
		// What a claim or a load balancer is waiting for is often told in a normal event.
		hasWarnings := slices.ContainsFunc(all, isWarning) || slices.ContainsFunc(events, isWarning)
		hasPods := object.Object == nil || object.Object.Workload != nil
		for _, event := range events {
			hasNothingBetter := !hasWarnings && !hasPods
			if event.Warning || hasNothingBetter {
				all = append(all, event)
			}
		}
	}
	return all, ""
}

// Events returns the events about one object, newest first, with repeats folded.
func Events(ctx context.Context, client *cluster.Client, namespace string, uid types.UID) ([]report.Event, error) {
	objects, err := client.List(ctx, kube.Query{
		Kind: kube.Events,
		// Events about cluster-scoped objects are kept in the default namespace.
		Namespace: cmp.Or(namespace, corev1.NamespaceDefault),
		Fields:    fields.OneTermEqualSelector("involvedObject.uid", string(uid)).String(),
	})
	var events []report.Event
	for _, obj := range objects {
		var event corev1.Event
		if runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &event) == nil {
			events = append(events, toEvent(&event))
		}
	}
	slices.SortStableFunc(events, func(a, b report.Event) int { return b.Last.Compare(a.Last) })
	return foldRepeats(events), err
}

func toEvent(e *corev1.Event) report.Event {
	about := e.InvolvedObject
	event := report.Event{
		Object:  kube.Ref{Group: kube.GroupOf(about.APIVersion), Kind: about.Kind, Namespace: about.Namespace, Name: about.Name},
		Reason:  e.Reason,
		Message: e.Message,
		Count:   max(e.Count, 1),
		Warning: e.Type == corev1.EventTypeWarning,
		Last:    cmp.Or(e.LastTimestamp.Time, e.EventTime.Time, e.CreationTimestamp.Time),
	}
	if e.Series != nil {
		event.Count = e.Series.Count
		event.Last = e.Series.LastObservedTime.Time
	}
	return event
}

// varying matches ports, durations and generated pod names, which differ from one try to the next.
var varying = regexp.MustCompile(`[0-9]+|pods "[^"]*"`)

func foldRepeats(events []report.Event) []report.Event {
	var folded []report.Event
	positions := map[string]int{}
	for _, event := range events {
		if event.Message == "Error: ErrImagePull" || event.Message == "Error: ImagePullBackOff" {
			continue // each comes with another event that says why
		}
		wording := event.Reason + " " + varying.ReplaceAllString(event.Message, "")
		if i, isRepeat := positions[wording]; isRepeat {
			folded[i].Count += event.Count
			continue
		}
		positions[wording] = len(folded)
		folded = append(folded, event)
	}
	return folded
}
