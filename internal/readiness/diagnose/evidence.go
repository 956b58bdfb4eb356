package diagnose

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"terraform-provider-k8s/internal/readiness/cluster"
	"terraform-provider-k8s/internal/readiness/display"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/report"
	"terraform-provider-k8s/internal/readiness/status"
)

const evidenceTimeout = 3 * time.Second

// Gather fills in the evidence on each culprit. kept has, for each, the log that was read earlier.
func Gather(ctx context.Context, client *cluster.Client, culprits []report.Culprit, kept []*KeptLog, lines int) {
	var running sync.WaitGroup
	for i := range culprits {
		if c := &culprits[i]; c.Read == status.Answered {
			running.Go(func() {
				// A slow explanation must leave time for the logs.
				explaining, cancel := context.WithTimeout(ctx, evidenceTimeout)
				c.ResourceStatus = status.Explain(directView{explaining, client, map[kube.Query]listed{}}, c.ResourceStatus, c.Goal)
				cancel()
				ctx, cancel := context.WithTimeout(ctx, evidenceTimeout)
				defer cancel()
				// Neither logs nor events wait for the other.
				eventsGap := make(chan string, 1)
				go func() { eventsGap <- gatherEvents(ctx, client, c) }()
				c.Gaps = display.With(display.With(nil, gatherLog(ctx, client, c, kept[i], lines)), <-eventsGap)
			})
		}
	}
	running.Wait()
}

func gatherLog(ctx context.Context, client *cluster.Client, c *report.Culprit, kept *KeptLog, lines int) (gap string) {
	pod := c.Pods.Culprit
	if c.Pods.Hidden != "" {
		return fmt.Sprintf("Pods are not shown: grant list and watch on %s in namespace %q.", c.Pods.Hidden, c.ID.Namespace)
	} else if pod == nil || lines == 0 {
		return ""
	}
	container := pod.Blamed
	if !container.Crashed && pod.Exit != "" && c.Cause == pod.Exit {
		container = pod.Exited
	}
	if container = cmp.Or(container, pod.Running); !container.Crashed && !container.Running {
		return ""
	}
	tail, err := Log(ctx, client, pod.Key, container.Name, container.Previous, lines)
	if c.Log = (report.Log{Pod: pod.Name, Container: container.Name, Lines: tail}); len(tail) == 0 && kept.done != nil {
		select {
		case <-kept.done:
			c.Log = *cmp.Or(kept.log, &c.Log)
		case <-ctx.Done():
		}
	}
	switch {
	case len(c.Log.Lines) > 0:
	case kube.Is(err, kube.Forbidden):
		return fmt.Sprintf("Logs are not shown: grant get on pods/log in namespace %q.", pod.Namespace)
	case err != nil:
		return fmt.Sprintf("The log of %s could not be read: %s.", pod.Name, gapReason(ctx, err))
	case container.Crashed:
		c.Log.Lines = []string{"(empty)"}
	}
	return ""
}

func gapReason(ctx context.Context, err error) string {
	if ctx.Err() != nil {
		return "there was no answer within " + evidenceTimeout.String()
	}
	return err.Error()
}

// gatherEvents reads the events of each object on the way down to the cause, the deepest first.
func gatherEvents(ctx context.Context, client *cluster.Client, c *report.Culprit) (gap string) {
	path := []status.ResourceStatus{c.ResourceStatus}
	for len(path[0].Children) > 0 {
		path = slices.Insert(path, 0, path[0].Children[0])
	}
	for _, n := range slices.DeleteFunc(path, func(n status.ResourceStatus) bool { return n.UID == "" }) {
		events, err := Events(ctx, client, n.Ref.Namespace, n.UID)
		if kube.Is(err, kube.Forbidden) {
			return "Events are not shown: grant list on events."
		} else if err != nil {
			return "Events could not be read: " + gapReason(ctx, err) + "."
		}
		// What a claim or a load balancer is waiting for is often told in a normal event.
		warned := slices.ContainsFunc(slices.Concat(c.Events, events), func(event report.Event) bool { return event.Warning })
		if warned || n.Object == nil || n.Object.Workload != nil {
			events = slices.DeleteFunc(events, func(event report.Event) bool { return !event.Warning })
		}
		c.Events = append(c.Events, events...)
	}
	if c.Class == status.NoSuchObject && c.Goal.Kind.Resource != "" {
		const most = 1000
		keys, _, _ := client.Names(ctx, c.Goal.Kind, c.ID.Namespace, most) // with no names there is no suggestion
		names := make([]string, len(keys))
		for i, key := range keys {
			names[i] = key.Name
		}
		c.Near = display.Near(c.ID.Name, names)
	}
	return ""
}

// KeptLog is the log of a Job's latest failed attempt, read while its pod is there.
type KeptLog struct {
	pod       types.UID
	container status.Container
	// log may be read once done is closed.
	done chan struct{}
	log  *report.Log
}

// Keep starts a read of a pod's log, unless it has that one. It makes one read at a time, however many pods fail.
func (k *KeptLog) Keep(spawn func(func(context.Context)), client *cluster.Client, pod *status.Pod, lines int) {
	if lines == 0 || pod == nil || pod.Exit == "" || k.pod == pod.UID && k.container == pod.Exited {
		return
	}
	if k.done != nil {
		select {
		case <-k.done:
		default:
			return
		}
	}
	done := make(chan struct{})
	k.pod, k.container, k.done = pod.UID, pod.Exited, done
	spawn(func(ctx context.Context) {
		defer close(done)
		if tail, _ := Log(ctx, client, pod.Key, pod.Exited.Name, pod.Exited.Previous, lines); len(tail) > 0 { // it is read again at the end
			k.log = &report.Log{Pod: pod.Name, Container: pod.Exited.Name, Lines: tail}
		}
	})
}
