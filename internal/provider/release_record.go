package provider

import (
	"context"
	"slices"

	"terraform-provider-k8s/internal/readiness/helm"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/status"
	"terraform-provider-k8s/internal/readiness/status/workload"
)

// releaseRecord identifies one installation of a Helm release. Its JSON is a stored format.
//
// A release that is installed again starts from revision 1, so helm_revision, unknown in the plan,
// may come back as it was. Terraform plans again during the apply, and would then drop the update.
type releaseRecord struct {
	// Revision is 0 if there was no release.
	Revision int    `json:"revision"`
	UID      string `json:"uid,omitempty"`
}

// releaseRecords lists the records of a gate's release, oldest first, from their metadata alone.
func (c *connection) releaseRecords(ctx context.Context, m waitReadyModel) (records []releaseRecord, err error) {
	client, _, err := c.client()
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, refreshTimeout)
	defer cancel()
	objects, read := helm.ListRecords(func(q kube.Query) (objects []*status.Object, _ status.Read) {
		listed, err := client.List(ctx, q)
		for _, obj := range listed {
			objects = append(objects, workload.NewObject(q.Kind, obj, nil))
		}
		return objects, status.Read{Synced: true, Err: kube.AsError(err)}
	}, kube.Key{Namespace: m.Namespace.ValueString(), Name: m.HelmRelease.ValueString()})
	if !read.OK() {
		return nil, read.Err
	}
	for _, obj := range objects {
		if revision, ok := helm.RevisionOf(obj); ok {
			records = append(records, releaseRecord{revision.Number, string(obj.GetUID())})
		}
	}
	slices.SortFunc(records, func(a, b releaseRecord) int { return a.Revision - b.Revision })
	return records, nil
}

// replacedBy reports whether a release's records, oldest first, are of a later installation than this record.
func (r releaseRecord) replacedBy(records []releaseRecord) bool {
	if len(records) == 0 {
		return false
	}
	if records[len(records)-1].Revision < r.Revision {
		return true
	}
	return slices.ContainsFunc(records, func(other releaseRecord) bool { return other.Revision == r.Revision && other.UID != r.UID })
}

// fillInRelease gives an older state, which has no release record, the newest record in the cluster.
func (c *connection) fillInRelease(ctx context.Context, m waitReadyModel, private *privateState) {
	if private.Release != nil || !given(m.HelmRelease) {
		return
	}
	records, err := c.releaseRecords(ctx, m)
	if err != nil {
		return
	}
	private.Release = &releaseRecord{}
	if len(records) > 0 {
		private.Release = &records[len(records)-1]
	}
}

// reinstalled reports whether a gate's release may be another installation than the one that passed.
func (c *connection) reinstalled(ctx context.Context, m waitReadyModel, passed *releaseRecord) bool {
	if c == nil || c.unknown || !given(m.HelmRelease) || passed == nil {
		return false
	}
	records, err := c.releaseRecords(ctx, m)
	if err != nil {
		// A plan needs no cluster. But a plan with no refresh before it may be the plan within an
		// apply, which Terraform makes only if it has promised an update.
		return !c.refreshed.Load()
	}
	if passed.Revision == 0 {
		return len(records) > 0
	}
	return passed.replacedBy(records)
}
