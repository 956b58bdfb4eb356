package status

import (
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
	return func(view View, m *Memory) Node {
		n, deployed := readRelease(view, key, least, m.Release)
		// Losing sight of the release does not undo it, and its objects' error windows run on.
		if n.Read < Denied {
			m.Release = deployed
		}
		return n
	}
}

func readRelease(view View, key kube.Key, least int, known *Release) (Node, *Release) {
	say := func(state State, reason, format string, args ...any) (Node, *Release) {
		return Is(state, reason, format, args...).Node(), nil
	}
	records, read := view.List(kube.Query{Kind: kube.Secrets, Namespace: key.Namespace, Labels: helm.Selector(key.Name)})
	if !read.OK() {
		return read.Node(), nil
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
	switch {
	case newest.Number == 0, newest.Status == "uninstalled":
		return say(Missing, "NotInstalled", "it is not installed")
	case newest.Status == "uninstalling":
		return say(Terminating, "Uninstalling", "it is being uninstalled")
	case newest.Number < least:
		return say(Outdated, "RevisionNotReached", "its newest revision is %d, not yet %d", newest.Number, least)
	case newest.Status != "deployed" && newest.Status != "failed":
		return say(Progressing, "Pending", "revision %d is %s", newest.Number, strings.ReplaceAll(newest.Status, "-", " "))
	}

	record, release, n := readRevision(view, key.Namespace, newest)
	if n.State != Ready {
		return n, nil
	}
	if newest.Status == "failed" {
		// Helm quotes the patch that the server refused, which may hold credentials.
		objects, _ := release.Objects() // if they cannot be read, they were never sent
		for _, obj := range objects {
			release.Description = manifest.Scrub(release.Description, obj.Unstructured)
		}
		return say(Failing, "ReleaseFailed", "revision %d failed: %s", newest.Number, release.Description)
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
		if _, at, n = readRevision(view, key.Namespace, revisions[to]); n.State != Ready {
			return n, nil
		}
	}
	n.Verdict = Is(Ready, "Deployed", "revision %d is deployed", newest.Number)
	if known != nil && known.Record == record {
		return n, known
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
func readRevision(view View, namespace string, revision helm.Revision) (*Object, helm.Release, Node) {
	records, read := view.List(kube.Query{Kind: kube.Secrets, Namespace: namespace, Name: revision.Secret})
	if !read.OK() || len(records) == 0 {
		return nil, helm.Release{}, read.Node()
	}
	release, err := helm.Decode(records[0].Unstructured)
	if err != nil {
		return nil, release, Is(Invalid, "UnreadableRelease", "revision %d cannot be read: %v", revision.Number, err).Node()
	}
	return records[0], release, Verdict{State: Ready}.Node()
}
