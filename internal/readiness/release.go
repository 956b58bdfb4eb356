package readiness

import (
	"strings"

	"terraform-provider-k8s/internal/readiness/helm"
	"terraform-provider-k8s/internal/readiness/kube"
	"terraform-provider-k8s/internal/readiness/manifest"
	"terraform-provider-k8s/internal/readiness/status"
)

// deployedRelease is the revision of a Helm release whose objects are in the gate.
type deployedRelease struct {
	secret  *entry
	objects []manifest.Object
}

// lookAtRelease judges a Helm release, and puts its objects in the gate while it is deployed.
func (g *gate) lookAtRelease(s *subject) observation {
	o, deployed := g.readRelease(s)
	// Losing sight of the release does not undo it, and its objects' error windows run on.
	if deployed != g.release && !o.blind {
		g.release, g.replan = deployed, true
	}
	return o
}

func (g *gate) readRelease(s *subject) (observation, *deployedRelease) {
	say := func(state status.State, reason, format string, args ...any) (observation, *deployedRelease) {
		return observation{Verdict: status.Is(state, reason, format, args...)}, nil
	}
	f := g.open(s, kube.Query{Kind: kube.Secrets, Namespace: s.Namespace, Labels: helm.Selector(s.Name)})
	if !f.readable() {
		return unreadable(f.standing.Err), nil
	}
	var newest helm.Revision
	revisions := map[int]helm.Revision{}
	for _, secret := range f.all(s) {
		if revision, ok := helm.RevisionOf(secret); ok {
			if revisions[revision.Number] = revision; revision.Number > newest.Number {
				newest = revision
			}
		}
	}
	switch {
	case newest.Number == 0, newest.Status == "uninstalled":
		return say(status.Missing, "NotInstalled", "it is not installed")
	case newest.Status == "uninstalling":
		return say(status.Terminating, "Uninstalling", "it is being uninstalled")
	case newest.Number < g.spec.Revision:
		return say(status.Outdated, "RevisionNotReached", "its newest revision is %d, not yet %d", newest.Number, g.spec.Revision)
	case newest.Status != "deployed" && newest.Status != "failed":
		return say(status.Progressing, "Pending", "revision %d is %s", newest.Number, strings.ReplaceAll(newest.Status, "-", " "))
	}

	secret, release, o := g.readRevision(s, newest)
	if o.State != status.Ready {
		return o, nil
	}
	if newest.Status == "failed" {
		// Helm quotes the patch that the server refused, which may be a Secret's.
		objects, _ := release.Objects() // if they cannot be read, they were never sent
		for _, obj := range objects {
			release.Description = withoutSecrets(release.Description, obj.Unstructured)
		}
		return say(status.Failing, "ReleaseFailed", "revision %d failed: %s", newest.Number, release.Description)
	}
	// A later revision will do unless it is a rollback, perhaps by way of others, to an earlier one.
	for at := release; g.spec.Revision > 0 && at.Revision > g.spec.Revision; {
		to, rollback := at.RolledBackTo()
		if !rollback || to == g.spec.Revision {
			break
		}
		if _, kept := revisions[to]; to < g.spec.Revision || to >= at.Revision || !kept {
			return say(status.Failed, "RolledBack", "revision %d was rolled back: revision %d restored revision %d", g.spec.Revision, at.Revision, to)
		}
		if _, at, o = g.readRevision(s, revisions[to]); o.State != status.Ready {
			return o, nil
		}
	}
	o.Verdict = status.Is(status.Ready, "Deployed", "revision %d is deployed", newest.Number)
	if g.release != nil && g.release.secret == secret {
		return o, g.release
	}
	objects, err := release.Objects()
	if err != nil {
		return say(status.Invalid, "UnreadableRelease", "the manifest of revision %d cannot be read: %v", newest.Number, err)
	}
	return o, &deployedRelease{secret: secret, objects: objects}
}

// readRevision fetches and unpacks one revision. The observation is Ready if it could.
func (g *gate) readRevision(s *subject, revision helm.Revision) (*entry, helm.Release, observation) {
	f := g.open(s, kube.Query{Kind: kube.Secrets, Namespace: s.Namespace, Name: revision.Secret})
	secret := f.get(s, kube.Key{Namespace: s.Namespace, Name: revision.Secret})
	if !f.readable() || secret == nil {
		return nil, helm.Release{}, unreadable(f.standing.Err)
	}
	release, err := helm.Decode(secret.Unstructured)
	if err != nil {
		return nil, release, observation{Verdict: status.Is(status.Invalid, "UnreadableRelease", "revision %d cannot be read: %v", revision.Number, err)}
	}
	return secret, release, observation{Verdict: status.Verdict{State: status.Ready}}
}
