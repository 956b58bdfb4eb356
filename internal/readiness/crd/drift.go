package crd

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"terraform-provider-k8s/internal/readiness/checks"
	"terraform-provider-k8s/internal/readiness/cluster"
	"terraform-provider-k8s/internal/readiness/display"
	"terraform-provider-k8s/internal/readiness/hold"
	"terraform-provider-k8s/internal/readiness/manifest"
	"terraform-provider-k8s/internal/readiness/report"
	"terraform-provider-k8s/internal/readiness/status"
)

// Inspect reads each CRD once, and writes nothing. It passes if all are established and
// still have the digests of an earlier Outcome, and has refusals if any could not be read.
func Inspect(ctx context.Context, client *cluster.Client, spec Spec, digests map[string]string) Outcome {
	r := newRun(client, spec)
	maps.Copy(r.digests, digests)
	names := r.names()
	result := &report.Result{Ending: report.Passed, Checks: make([]*report.Check, len(names))}
	failures := r.each(ctx, names, "read", func(ctx context.Context, i int) error {
		live, err := r.get(ctx, names[i])
		if err != nil {
			return err
		}
		v := r.judge(names[i], live)
		text := display.Line(v.Message)
		if v.Class == status.Overwritten {
			v.State = status.Outdated
			desired, stored := unstructured.Unstructured{Object: find(r.Manifest, names[i]).object}, unstructured.Unstructured{Object: live.object}
			differences := manifest.Compare(&desired, &stored, manifest.Options{IgnoreAnnotations: r.IgnoreAnnotations, IgnoreLabels: r.IgnoreLabels})
			if len(differences) > 0 {
				text += "\n" + manifest.Format(differences)
			}
		}
		result.Checks[i] = &report.Check{ID: checks.ID{Ref: ref(names[i])}, Decision: hold.Decision{ResourceStatus: v.ResourceStatus()}}
		if v.State != status.Ready {
			r.note(names[i], text)
		}
		return nil
	})
	if len(failures) > 0 {
		return r.outcome(r.fail(ctx, failures))
	}
	if len(r.changes) > 0 {
		result.Ending = report.Looked
	}
	return r.outcome(result)
}

// digest identifies what live holds in the places that desired sets. Being taken from the stored
// form, it is blind to defaults, and to what others own, such as an injected caBundle. Lists are
// taken whole, so it sees a field that was added to a schema, as a subset comparison cannot.
func (r *Spec) digest(desired, live Definition) string {
	watched := func(wanted, stored map[string]string, ignored []*regexp.Regexp) map[string]string {
		kept := map[string]string{}
		for key, value := range stored {
			if _, ok := wanted[key]; ok && !slices.ContainsFunc(ignored, func(pattern *regexp.Regexp) bool { return pattern.MatchString(key) }) {
				kept[key] = value
			}
		}
		return kept
	}
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode([]any{ // all of it came from JSON
		watched(desired.Metadata.Labels, live.Metadata.Labels, r.IgnoreLabels),
		watched(desired.Metadata.Annotations, live.Metadata.Annotations, r.IgnoreAnnotations),
		project(live.object["spec"], desired.object["spec"]),
	})
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

// project returns the parts of a value for which outline has a key.
func project(value, outline any) any {
	if asMap(outline) == nil {
		return value
	}
	parts := map[string]any{}
	for key, child := range asMap(outline) {
		if child != nil {
			parts[key] = project(dig(value, key), child)
		}
	}
	return parts
}

// sameContent reports whether two stored CRDs differ in nothing that a manifest can set.
func sameContent(a, b Definition) bool {
	return reflect.DeepEqual(content(a), content(b))
}

func content(d Definition) map[string]any {
	metadata := map[string]any{}
	for _, key := range []string{"labels", "annotations", "finalizers", "ownerReferences"} {
		metadata[key] = dig(d.object, "metadata", key)
	}
	return map[string]any{"metadata": metadata, "spec": d.object["spec"]}
}

// lastWriter names whoever last wrote more than the status, if the managed fields show it. They
// are timed to the second, and keep no trace of a write that only removes.
func lastWriter(live Definition) string {
	var latest time.Time
	writer := ""
	for _, entry := range live.Metadata.ManagedFields {
		if entry.Subresource == "" && entry.Time != nil && !entry.Time.Time.Before(latest) {
			latest, writer = entry.Time.Time, entry.Manager
		}
	}
	if writer == "" {
		return "another writer"
	}
	return fmt.Sprintf("another writer (the last on record is %q)", writer)
}
