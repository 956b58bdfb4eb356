package crd

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"terraform-provider-k8s/internal/readiness/display"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/report"
)

// write is what a dry run showed of one CRD.
type write struct {
	desired Definition
	// live is nil if it does not exist.
	live *Definition
	// action is empty while live is terminating.
	action Action
	force  bool
	// erase holds the dropped fields that an apply would leave, since another manager has them.
	erase [][]string
}

// apply brings the cluster to the manifest. It returns nil if it did.
func (r *run) apply(ctx context.Context) *report.Result {
	const untouched = "No CRD was written."
	names := Names(r.Manifest)
	plans := make([]write, len(names))
	for {
		failures := r.each(ctx, names, "applied", func(ctx context.Context, i int) (err error) {
			if plans[i].action == "" {
				plans[i], err = r.dryRun(ctx, r.Manifest[i])
			}
			return err
		})
		if len(failures) > 0 {
			return r.fail(ctx, failures, untouched)
		}
		var leaving []string
		for i, p := range plans {
			if p.action == "" {
				leaving = append(leaving, names[i])
			}
		}
		if len(leaving) == 0 {
			break
		}
		if result := r.awaitDeparture(ctx, leaving); result.Ending != report.Passed {
			result.Notes = append(result.Notes, "A CRD that is being deleted must be gone before it can be created again.", untouched)
			return result
		}
	}

	tried := make([]bool, len(names))
	failures := r.each(ctx, names, "applied", func(ctx context.Context, i int) error {
		p := plans[i]
		if tried[i] {
			// Another writer came first, or the last attempt went through and its answer was lost.
			var err error
			if p, err = r.dryRun(ctx, p.desired); err != nil {
				return err
			}
		}
		tried[i] = true
		stored, err := r.write(ctx, p)
		if err == nil {
			r.record(plans[i], stored)
		}
		return err
	})
	if len(failures) > 0 {
		return r.fail(ctx, failures, fmt.Sprintf("%d of %s written, and the next apply does the rest.", len(r.changes), display.Count(len(names), "CRD")))
	}
	return nil
}

// dryRun finds out by dry runs what applying a CRD would do. The server is the judge of whether it
// would change, since only the server knows its defaults.
func (r *run) dryRun(ctx context.Context, desired Definition) (write, error) {
	live, err := r.get(ctx, desired.Name())
	p := write{desired: desired, live: live, force: r.ForceConflicts}
	if err != nil || live != nil && live.terminating() {
		return p, err
	}
	if live != nil {
		if err := checkStoredVersions(desired, *live); err != nil {
			return p, err
		}
		if p.erase, err = r.leftovers(desired, *live); err != nil {
			return p, err
		}
	}

	after, err := r.send(ctx, p, false, true)
	conflicts := conflictsOf(err)
	if len(conflicts) > 0 {
		// All versions are one value to the server, so a spelt-out default is enough for a conflict.
		p.force = true
		after, err = r.send(ctx, p, false, true)
	}
	// What an apply would leave behind may be invalid by itself, as a caBundle with no webhook is.
	if len(p.erase) > 0 && (err == nil || kube.AsError(err).Status.Reason == metav1.StatusReasonInvalid) {
		after, err = r.send(ctx, p, true, true)
	}
	switch {
	case err != nil:
		return p, explainWrite(err)
	case live == nil && len(conflicts) > 0:
		return p, errOvertaken
	case live == nil:
		p.action = Created
	case sameContent(*live, *after):
		p.action = Unchanged
	case slices.ContainsFunc(conflicts, func(c conflict) bool { return !r.isOurs(c.manager) }):
		return p, explainConflicts(conflicts, changes(*live, *after))
	default:
		p.action = Updated
	}
	return p, nil
}

// errOvertaken is transient, so the CRD is planned again.
var errOvertaken = &kube.Error{Message: "another writer keeps changing it"}

func (r *run) write(ctx context.Context, p write) (stored *Definition, err error) {
	switch {
	case p.action == "":
		return nil, &kube.Error{Message: "it is being deleted"}
	case p.action == Unchanged:
		return p.live, nil
	case len(p.erase) > 0:
		if p.live, err = r.send(ctx, p, true, false); err != nil {
			return nil, explainWrite(err)
		}
		p.force = true
	}
	if stored, err = r.send(ctx, p, false, false); err != nil {
		return nil, explainWrite(err)
	}
	return stored, nil
}

// send makes a server-side apply, or with merge a merge patch that also erases. Either holds only
// if the CRD is still the one that was planned against.
func (r *run) send(ctx context.Context, p write, merge, dryRun bool) (*Definition, error) {
	body := p.desired.object
	if p.live != nil {
		body = with(body, []string{"metadata", "resourceVersion"}, p.live.Metadata.ResourceVersion)
	}
	request := kube.Request{
		Method: http.MethodPatch, Path: kube.CRDs.Path("", p.desired.Name()), ContentType: string(types.ApplyYAMLPatchType),
		Params: url.Values{"fieldManager": {r.FieldManager}, "fieldValidation": {"Strict"}},
		Grant:  kube.CRDs.Grant("create and patch", ""), Slow: true,
	}
	if merge {
		request.ContentType, body = string(types.MergePatchType), withoutNulls(body)
		for _, path := range p.erase {
			body = with(body, path, nil)
		}
	} else if p.force {
		request.Params.Set("force", "true")
	}
	if dryRun {
		request.Params.Set("dryRun", "All")
	}
	var err error
	if request.Body, err = json.Marshal(body); err != nil {
		return nil, refusal("it holds a value that JSON cannot express", nil, "")
	}
	return r.request(ctx, request)
}

// with returns an object with one value set. It copies only the maps on the way there.
func with(object map[string]any, path []string, value any) map[string]any {
	changed := map[string]any{}
	maps.Copy(changed, object)
	if len(path) > 1 {
		value = with(asMap(object[path[0]]), path[1:], value)
	}
	changed[path[0]] = value
	return changed
}

// withoutNulls keeps a bare "annotations:" from erasing everyone's in a merge patch.
func withoutNulls(object map[string]any) map[string]any {
	kept := map[string]any{}
	for key, value := range object {
		if child := asMap(value); child != nil {
			kept[key] = withoutNulls(child)
		} else if value != nil {
			kept[key] = value
		}
	}
	return kept
}

func (r *run) record(p write, stored *Definition) {
	name, digest := stored.Name(), r.digest(p.desired, *stored)
	switch p.action {
	case Created:
		r.note(name, string(Created))
	case Updated:
		r.note(name, string(Updated)+"\n"+display.Indent(strings.Join(changes(*p.live, *stored), "\n")))
	default:
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.crds[name], r.digests[name] = stored.info(p.action), digest
}
