package crd

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"terraform-provider-k8s/internal/readiness/cluster"
	"terraform-provider-k8s/internal/readiness/display"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/report"
	"terraform-provider-k8s/internal/readiness/status"
)

// namedObjects is how many of a kind's objects a refusal names.
const namedObjects = 5

// Remove deals with the dropped CRDs as the policy says, and waits until those that it deletes are gone.
func Remove(ctx context.Context, client *cluster.Client, spec Spec) Outcome {
	r := newRun(client, spec)
	return r.outcome(r.remove(ctx))
}

// remove checks every CRD before it deletes any: an operator needs all of its kinds to clean up one.
func (r *run) remove(ctx context.Context) *report.Result {
	if !r.Policy.Deletes() || len(r.Dropped) == 0 {
		return &report.Result{Ending: report.Passed}
	}
	lives := make([]*Definition, len(r.Dropped))
	failures := r.each(ctx, r.Dropped, "deleted", func(ctx context.Context, i int) (err error) {
		if lives[i], err = r.get(ctx, r.Dropped[i]); err != nil || lives[i] == nil || lives[i].terminating() || r.Policy == Delete || r.foreign(lives[i]) {
			return err
		}
		return r.checkEmpty(ctx, *lives[i])
	})
	if len(failures) > 0 {
		return r.fail(ctx, failures, `No CRD was deleted. To leave them in the cluster, apply with on_destroy = "keep".`)
	}
	var ours []string
	for i, name := range r.Dropped {
		if r.foreign(lives[i]) {
			r.spared, lives[i] = append(r.spared, name), nil
		} else {
			ours = append(ours, name)
		}
	}
	failures = r.each(ctx, r.Dropped, "deleted", func(ctx context.Context, i int) error {
		if lives[i] == nil || lives[i].terminating() {
			return nil
		}
		return r.delete(ctx, *lives[i])
	})
	if len(failures) > 0 {
		return r.fail(ctx, failures)
	}
	return r.blameObjects(ctx, r.wait(ctx, ours, status.UntilAbsent))
}

func (r *run) foreign(live *Definition) bool {
	return live != nil && r.UIDs[live.Name()] != "" && r.UIDs[live.Name()] != string(live.Metadata.UID)
}

// blameObjects adds to the error of a deletion that has stalled, unless no object is left to hold it up.
func (r *run) blameObjects(ctx context.Context, result *report.Result) *report.Result {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second) // an interrupt asks why, too
	defer cancel()
	for _, c := range result.Culprits {
		if live, _ := r.get(ctx, c.ID.Name); live != nil && r.checkEmpty(ctx, *live) != nil { // if it cannot be read, the error says so
			result.Notes = []string{heldByObjects}
		}
	}
	return result
}

const heldByObjects = "A CRD goes only after every object of its kind, and an object with a finalizer waits for its controller. " +
	"To see what is left, run kubectl get with the CRD's name and --all-namespaces."

func (r *run) checkEmpty(ctx context.Context, live Definition) error {
	// The server itself takes a CRD that was never established to have no objects.
	if !live.is("Established") {
		return nil
	}
	info := live.info("")
	if len(info.ServedVersions) == 0 {
		return refusal("it serves no version, so its objects cannot be counted", nil, "")
	}
	kind := kube.Kind{Group: info.Group, Version: info.ServedVersions[0], Kind: info.Kind, Resource: live.Spec.Names.Plural}
	// The storage version is the least likely to need a conversion webhook, which may be gone by now.
	if slices.Contains(info.ServedVersions, info.StorageVersion) {
		kind.Version = info.StorageVersion
	}
	keys, total, err := r.client.Names(ctx, kind, "", namedObjects)
	if err != nil {
		uncounted := *kube.AsError(err)
		uncounted.Message = "its objects cannot be counted: " + uncounted.Message
		if uncounted.Fault == kube.NotFound {
			uncounted.Fault = kube.Transient // a server that is starting
		}
		return &uncounted
	}
	if total == 0 {
		return nil
	}
	var left []string
	for _, key := range keys {
		left = append(left, "  "+info.Kind+" "+strings.TrimPrefix(key.String(), "/"))
	}
	if more := total - int64(len(keys)); more > 0 {
		left = append(left, fmt.Sprintf("  and %d more", more))
	}
	return refusal(fmt.Sprintf("it still has %s, and on_destroy is %s", display.Count(int(total), "object"), DeleteIfEmpty), left,
		`To delete them, delete the objects first, or apply with on_destroy = "delete".`)
}

// delete deletes the CRD that was checked, and no successor of the same name.
func (r *run) delete(ctx context.Context, live Definition) error {
	body, err := json.Marshal(metav1.DeleteOptions{Preconditions: &metav1.Preconditions{UID: &live.Metadata.UID}})
	if err != nil {
		return err
	}
	_, err = r.client.Do(ctx, kube.Request{
		Method: http.MethodDelete, Path: kube.CRDs.Path("", live.Name()), Body: body, Grant: kube.CRDs.Grant("delete", ""), Slow: true,
	})
	switch {
	case err == nil, kube.IsAbsence(err):
		r.note(live.Name(), "deleted")
		return nil
	case kube.AsError(err).Status.Code != http.StatusConflict:
		return err
	}
	// A write to its status at the same moment is a conflict too.
	if now, err := r.get(ctx, live.Name()); err != nil || now == nil || now.Metadata.UID == live.Metadata.UID {
		return errOvertaken
	}
	return refusal("something else has deleted it and created it again", nil, "")
}

// awaitDeparture waits until CRDs that are being deleted have gone, or have been created again by
// someone else, which a wait for their absence could miss for ever.
func (r *run) awaitDeparture(ctx context.Context, names []string) *report.Result {
	var probes []status.Probe
	for _, name := range names {
		probes = append(probes, status.Probe{Ref: ref(name), Check: func(ctx context.Context) (status.Result, error) {
			live, err := r.get(ctx, name)
			if err != nil || live == nil || !live.terminating() {
				return status.Is(status.Ready, "Gone", "its deletion is over"), err
			}
			return live.verdict(), nil
		}})
	}
	return r.blameObjects(ctx, r.wait(ctx, nil, "", probes...))
}
