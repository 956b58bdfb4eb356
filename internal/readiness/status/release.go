package status

import (
	"cmp"
	"slices"
	"strings"

	"terraform-provider-k8s/internal/readiness/helm"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/manifest"
)

// Release is the revision of a Helm release whose objects are in the gate.
type Release struct {
	// Record is where Helm keeps it.
	Record   *Object
	Revision int
	Objects  []manifest.Object
}

// ReleaseRule judges a Helm release, and leaves it in Memory while it is deployed. least, if it is
// not 0, is the least revision that will do.
func ReleaseRule(key kube.Key, least int) Rule {
	return func(view View, m *Memory) ResourceStatus {
		n, deployed := readRelease(view, m, key, least)
		// Losing sight of the release does not undo it, and its objects' error windows run on.
		if n.Read < Unauthorized {
			m.Release = deployed
		}
		return n
	}
}

// ListRecords returns the metadata of a release's records: Secrets, or if there are none, ConfigMaps.
// refused says that ConfigMaps need not be asked for again.
func ListRecords(list func(kube.Query) ([]*Object, Read), key kube.Key, refused *bool) ([]*Object, Read) {
	query := kube.Query{Kind: kube.Secrets, Namespace: key.Namespace, Labels: helm.Selector(key.Name)}
	secrets, read := list(query)
	if len(secrets) > 0 || !read.OK() && !read.Forbidden() || read.OK() && *refused {
		return secrets, read
	}
	query.Kind, query.Optional = kube.ConfigMaps, read.OK()
	configMaps, otherRead := list(query)
	if *refused = otherRead.Forbidden(); len(configMaps) == 0 && (otherRead.OK() || *refused) {
		return nil, read
	}
	return configMaps, otherRead
}

func readRelease(view View, m *Memory, key kube.Key, least int) (ResourceStatus, *Release) {
	say := func(state State, reason, format string, args ...any) (ResourceStatus, *Release) {
		return Is(state, reason, format, args...).ResourceStatus(), nil
	}
	records, read := ListRecords(view.List, key, &m.noConfigMaps)
	if !read.OK() {
		return read.ResourceStatus(), nil
	}
	var newest helm.Revision
	revisions := map[int]helm.Revision{}
	for _, record := range records {
		if revision, ok := helm.RevisionOf(record); ok {
			if revisions[revision.Number] = revision; revision.Number > newest.Number {
				newest = revision
			}
		}
	}
	recordOf := func(revision helm.Revision) kube.Query {
		return kube.Query{Kind: records[0].Kind, Namespace: key.Namespace, Name: revision.Record}
	}
	switch {
	case newest.Number == 0, newest.Status == "uninstalled":
		return say(Missing, "NotInstalled", "it is not installed")
	case newest.Status == "uninstalling":
		return say(Terminating, "Uninstalling", "it is being uninstalled")
	case newest.Number < least:
		return say(Outdated, "RevisionNotReached", "its newest revision is %d, not yet %d", newest.Number, least)
	case newest.Status != "deployed" && newest.Status != "failed":
		return ResourceStatus{Result: Is(Progressing, "Pending", "revision %d is %s", newest.Number, strings.ReplaceAll(newest.Status, "-", " ")), Record: new(recordOf(newest))}, nil
	}

	record, release, n := readRevision(view, recordOf(newest))
	if n.State != Ready {
		return n, nil
	}
	if newest.Status == "failed" {
		// Helm quotes the patch that the server refused, which may hold credentials.
		objects, _ := release.Objects() // if they cannot be read, they were never sent
		for _, obj := range objects {
			release.Description = manifest.Scrub(release.Description, obj.Unstructured)
		}
		return ResourceStatus{Result: Is(Failing, "ReleaseFailed", "revision %d failed: %s", newest.Number, release.Description), Record: new(recordOf(newest))}, nil
	}
	// A later revision will do unless it is a rollback, perhaps by way of others, to an earlier one.
	for at := release; least > 0 && at.Revision > least; {
		to, rollback := at.RolledBackTo()
		if !rollback || to == least {
			break
		}
		if _, kept := revisions[to]; to < least || to >= at.Revision || !kept {
			return say(Failed, "RolledBack", "revision %d was rolled back: revision %d restored revision %d", least, at.Revision, to)
		}
		if _, at, n = readRevision(view, recordOf(revisions[to])); n.State != Ready {
			return n, nil
		}
	}
	n.Result = Is(Ready, "Deployed", "revision %d is deployed", newest.Number)
	if m.Release != nil && m.Release.Record == record {
		return n, m.Release
	}
	objects, err := release.Objects()
	if err != nil {
		return say(Invalid, "UnreadableRelease", "the manifest of revision %d cannot be read: %v", newest.Number, err)
	}
	for _, obj := range objects {
		if obj.GetNamespace() == "" {
			obj.SetNamespace(release.Namespace)
		}
	}
	return n, &Release{Record: record, Revision: newest.Number, Objects: objects}
}

// readRevision fetches and unpacks one revision. The node is Ready if it could.
func readRevision(view View, record kube.Query) (*Object, helm.Release, ResourceStatus) {
	records, read := view.List(record)
	if !read.OK() || len(records) == 0 {
		return nil, helm.Release{}, read.ResourceStatus()
	}
	release, err := helm.Decode(records[0].Unstructured)
	if err != nil {
		return nil, release, Is(Invalid, "UnreadableRelease", "its record cannot be read: %v", err).ResourceStatus()
	}
	return records[0], release, Result{State: Ready}.ResourceStatus()
}

// explainHooks puts the Jobs and Pods that have failed a release, or hold it up, under it.
func explainHooks(view Explorer, n *ResourceStatus) {
	_, release, _ := readRevision(view, *n.Record)
	var hooks []ResourceStatus
	for _, hook := range release.Unfinished {
		kind, runs := map[string]kube.Kind{KindJob.Kind: kube.Jobs, KindPod.Kind: kube.Pods}[hook.Kind]
		if !runs {
			continue
		}
		c := related(view, kind, kube.Key{Namespace: hook.Namespace, Name: hook.Name})
		switch {
		case c.State == Missing && hook.Failed:
			n.Hint = "There is no log of the hook " + hook.Name + ", because it is gone. Leave hook-failed out of its helm.sh/hook-delete-policy to keep it."
			continue
		case c.State == Ready && c.Object.Pod != nil && !c.Object.Pod.Finished:
			c.Result, c.Pods.Culprit = Is(Progressing, "Running", "it is still running"), c.Object.Pod
		}
		if c.State != Ready && c.Read == Answered {
			c.Cause = "its hook " + hook.Kind + " " + hook.Name + ": " + cmp.Or(c.Cause, c.Message)
			hooks = append(hooks, c)
		}
	}
	for _, c := range slices.Backward(hooks) {
		adopt(n, c)
		n.Children[0].Cause = ""
	}
}
