package status

import (
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"
)

// readRollout holds an object whose status names what it runs and, beside that, something else
// that it is heading for.
func readRollout(r customReader, s *signals) {
	pairs := [][2]string{{"currentVersion", "targetVersion"}, {"currentVersion", "desiredVersion"}}
	// Where there is a count it decides, since a partition keeps the revisions apart for good.
	if r.status["updatedReplicas"] == nil {
		pairs = append(pairs, [2]string{"currentRevision", "updateRevision"})
	}
	for _, pair := range pairs {
		have, want := customText(r.status, pair[0]), customText(r.status, pair[1])
		if have != "" && want != "" && !versionMeets(have, want) {
			s.whole = append(s.whole, Is(Progressing, "Updating", "status.%s is %s, and status.%s is %s", pair[0], have, pair[1], want))
		}
	}
}

// versionMeets takes a target of 1.2 to be met by v1.2.3, and not by 1.20 or 3.1.2.
func versionMeets(have, want string) bool {
	before, after, found := strings.Cut(have, strings.TrimPrefix(want, "v"))
	return found && strings.TrimRight(before, "0123456789.") == before && strings.TrimLeft(after, "0123456789") == after
}

// dottedNumber finds the release in "v1.2.3-debian" or "PostgreSQL 16.2".
var dottedNumber = regexp.MustCompile(`\d+(\.\d+)+`)

// readSpecVersion holds an object that runs an older release than its spec names. A newer one may be
// a managed service's own upgrade. A spec may also name a channel or a range, which is not compared.
func readSpecVersion(r customReader, s *signals) {
	asked := customText(r.object, "spec.version")
	want, err := version.ParseGeneric(asked)
	if err != nil || strings.Contains(asked, " ") {
		return
	}
	for _, key := range []string{"currentVersion", "runningVersion", "installedVersion", "deployedVersion", "version"} {
		reported := customText(r.status, key)
		have, err := version.ParseGeneric(dottedNumber.FindString(reported))
		if err != nil {
			continue
		}
		// Either may be the less exact.
		n := min(len(have.Components()), len(want.Components()))
		if slices.Compare(have.Components()[:n], want.Components()[:n]) < 0 {
			s.whole = append(s.whole, Is(Progressing, "Updating", "status.%s is %s, and spec.version is %s", key, reported, asked).WithHint(customHintRule))
		}
		return
	}
}
