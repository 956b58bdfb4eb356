// Package diagnose owns the evidence in an error: log tails, events and near names. All of it is
// bounded and best effort, and none of it decides a verdict.
package diagnose

import (
	"cmp"
	"context"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/types"

	"terraform-provider-k8s/internal/readiness/cluster"
	"terraform-provider-k8s/internal/readiness/display"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/report"
)

const (
	maxLogBytes = 1 << 20
	maxLogLine  = 400
)

// Log returns the last lines of a container's log, cleaned. If the run asked for has no log, which
// happens as the kubelet removes dead containers, it reads the other.
func Log(ctx context.Context, client *cluster.Client, pod kube.Key, container string, previous bool, lines int) ([]string, error) {
	tail, err := logOfRun(ctx, client, pod, container, previous, lines)
	if len(tail) > 0 || kube.Is(err, kube.Forbidden) {
		return tail, err
	}
	if other, otherErr := logOfRun(ctx, client, pod, container, !previous, lines); otherErr == nil {
		return other, nil
	}
	return nil, err
}

func logOfRun(ctx context.Context, client *cluster.Client, pod kube.Key, container string, previous bool, lines int) ([]string, error) {
	data, err := client.Do(ctx, kube.Request{
		Path:   append(kube.Pods.Path(pod.Namespace, pod.Name), "log"),
		Accept: "application/json, */*",
		Params: url.Values{
			"container": {container}, "previous": {strconv.FormatBool(previous)},
			"tailLines": {strconv.Itoa(lines)}, "limitBytes": {strconv.Itoa(maxLogBytes)},
		},
	})
	text := strings.TrimRight(string(data), "\r\n")
	// The kubelet says this in place of a log, with a 200.
	if err != nil || text == "" || strings.HasPrefix(text, "unable to retrieve container logs for") {
		return nil, err
	}
	tail := strings.Split(text, "\n")
	tail = tail[max(0, len(tail)-lines):]
	for i, line := range tail {
		tail[i] = display.Shorten(display.Clean(line), maxLogLine)
	}
	return tail, nil
}

var varying = regexp.MustCompile(`[0-9]+|pods "[^"]*"`)

// repeats ignores ports, durations and generated pod names, which differ from one try to the next.
func repeats(e, other report.Event) bool {
	return e.Reason == other.Reason && varying.ReplaceAllString(e.Message, "") == varying.ReplaceAllString(other.Message, "")
}

// Events returns the events about one object, newest first, with repeats folded.
func Events(ctx context.Context, client *cluster.Client, namespace string, uid types.UID) ([]report.Event, error) {
	var list corev1.EventList
	err := client.DoJSON(ctx, kube.Request{
		// Events about cluster-scoped objects are kept in the default namespace.
		Path:   kube.Events.Path(cmp.Or(namespace, corev1.NamespaceDefault), ""),
		Params: url.Values{"fieldSelector": {fields.OneTermEqualSelector("involvedObject.uid", string(uid)).String()}},
	}, &list)
	var events []report.Event
	for _, e := range list.Items {
		about := e.InvolvedObject
		event := report.Event{
			Object: kube.Ref{Group: kube.GroupOf(about.APIVersion), Kind: about.Kind, Namespace: about.Namespace, Name: about.Name},
			Reason: display.Line(e.Reason), Message: display.Line(e.Message),
			Count: max(e.Count, 1), Warning: e.Type == corev1.EventTypeWarning,
			Last: cmp.Or(e.LastTimestamp.Time, e.EventTime.Time, e.CreationTimestamp.Time),
		}
		if e.Series != nil {
			event.Count, event.Last = e.Series.Count, e.Series.LastObservedTime.Time
		}
		events = append(events, event)
	}
	slices.SortStableFunc(events, func(a, b report.Event) int { return b.Last.Compare(a.Last) })
	var folded []report.Event
	for _, e := range events {
		if e.Message == "Error: ErrImagePull" || e.Message == "Error: ImagePullBackOff" {
			continue // each comes with another that says why
		}
		if i := slices.IndexFunc(folded, func(other report.Event) bool { return repeats(e, other) }); i >= 0 {
			folded[i].Count += e.Count
		} else {
			folded = append(folded, e)
		}
	}
	return folded, err
}
