package readiness

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"terraform-provider-k8s/internal/readiness/diagnose"
	"terraform-provider-k8s/internal/readiness/display"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/status"
)

const (
	evidenceTimeout = 3 * time.Second
	// maxExplained is how many objects have their logs and events read.
	maxExplained = 3
)

// evidence is what kubectl logs and describe would show of one subject.
type evidence struct {
	logTitle string
	log      []string
	events   []diagnose.Event
	// gaps say what could not be read.
	gaps []string
	hint string
}

func (g *gate) gather(ctx context.Context, subjects []*subject) []evidence {
	ctx, cancel := context.WithTimeout(ctx, evidenceTimeout)
	defer cancel()
	// Logs and events are kept apart until both are in, so that neither waits for the other.
	logs, events := make([]evidence, len(subjects)), make([]evidence, len(subjects))
	var running sync.WaitGroup
	for i, s := range subjects {
		if s.seen.blind || s.seen.unread {
			continue
		}
		running.Go(func() { logs[i] = g.gatherLog(ctx, s) })
		running.Go(func() { events[i] = g.gatherEvents(ctx, s) })
	}
	running.Wait()
	for i, e := range events {
		logs[i].events, logs[i].hint, logs[i].gaps = e.events, e.hint, append(logs[i].gaps, e.gaps...)
	}
	return logs
}

func (g *gate) gatherLog(ctx context.Context, s *subject) (e evidence) {
	if hidden := s.seen.tree.hidden; hidden != "" {
		e.gaps = []string{fmt.Sprintf("Pods are not shown: grant list and watch on %s in namespace %q.", hidden, s.Namespace)}
	}
	pod := s.seen.tree.culprit
	if pod == nil || g.spec.LogLines == 0 {
		return e
	}
	container := pod.Blamed
	if !container.Crashed && pod.Exit != "" && s.seen.cause == pod.Exit {
		container = pod.Exited
	}
	if !container.Crashed && pod.Verdict.Reason != status.ReasonProbe && pod.Verdict.Reason != status.ReasonInitializing {
		return e // it has never run
	}
	const title = "Log of %s, container %s:"
	var err error
	e.logTitle = fmt.Sprintf(title, pod.Name, container.Name)
	e.log, err = diagnose.Log(ctx, g.client, kube.Key{Namespace: s.Namespace, Name: pod.Name}, container.Name, container.Previous, g.spec.LogLines)
	for kept := s.history.attempt.log; len(e.log) == 0 && kept != nil; kept = kept.earlier {
		select {
		case <-kept.done:
			e.logTitle, e.log = fmt.Sprintf(title, kept.pod, kept.container.Name), kept.lines
		case <-ctx.Done():
		}
	}
	switch {
	case len(e.log) > 0:
	case kube.Is(err, kube.Forbidden):
		e.gaps = append(e.gaps, fmt.Sprintf("Logs are not shown: grant get on pods/log in namespace %q.", s.Namespace))
	case err != nil:
		e.gaps = append(e.gaps, fmt.Sprintf("The log of %s could not be read: %s.", pod.Name, gapReason(ctx, err)))
	case container.Crashed:
		e.log = []string{"(empty)"}
	}
	return e
}

func gapReason(ctx context.Context, err error) string {
	if ctx.Err() != nil {
		return "there was no answer within " + evidenceTimeout.String()
	}
	return err.Error()
}

func (g *gate) gatherEvents(ctx context.Context, s *subject) (e evidence) {
	o := s.seen
	if o.live == nil {
		if o.Reason == "NotFound" && s.role == roleObject {
			e.hint = g.suggestNames(ctx, s)
		}
		return e
	}
	var uids []types.UID
	if o.tree.culprit != nil {
		uids = append(uids, o.tree.culprit.UID)
	}
	if o.tree.replicaSet != nil {
		uids = append(uids, o.tree.replicaSet.GetUID())
	}
	for _, uid := range with(uids, o.live.GetUID()) {
		events, err := diagnose.Events(ctx, g.client, s.Namespace, uid)
		if kube.Is(err, kube.Forbidden) {
			e.gaps = []string{"Events are not shown: grant list on events."}
			break
		} else if err != nil {
			e.gaps = []string{"Events could not be read: " + gapReason(ctx, err) + "."}
			break
		}
		e.events = append(e.events, events...)
	}
	// What a claim or a load balancer is waiting for is often told in a normal event.
	isNormal := func(event diagnose.Event) bool { return !event.Warning }
	if warnings := slices.DeleteFunc(slices.Clone(e.events), isNormal); len(warnings) > 0 || s.memo.workload != nil {
		e.events = warnings
	}
	return e
}

func (g *gate) suggestNames(ctx context.Context, s *subject) string {
	const most = 1000
	keys, _, _ := g.client.Names(ctx, s.kind, s.Namespace, most) // with no names there is no suggestion
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = key.Name
	}
	if near := display.Near(s.Name, names); len(near) > 0 {
		return "Did you mean " + strings.Join(near, " or ") + "?"
	}
	return ""
}
