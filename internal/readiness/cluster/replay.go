package cluster

import (
	"time"

	"k8s.io/apimachinery/pkg/util/resourceversion"

	"terraform-provider-k8s/internal/readiness/kube"
)

// A list shows only the latest version of each object. The watch then goes on from where it had
// stopped, and so replays the versions between. Two kinds of subscriber need those versions:
//
//   - With stable_for, a break in readiness must not hide between two lists. Such a subscriber gets the
//     replayed versions in place of the list's, and its relist is not over until the replay has caught up.
//   - A Job may have finished and been deleted between two lists. Every subscriber is told how it ended.

// replayTimeout is how long a replay may take before the versions between are given up as lost.
const replayTimeout = 2 * time.Second

type replay struct {
	// awaited holds the listed changes that the watch has yet to reach.
	awaited map[kube.Key]Change
	// abandonedVersion is the list whose replay was last given up. No version up to it is awaited.
	abandonedVersion string
	// caughtUp is notified when awaited becomes empty.
	caughtUp chan struct{}
}

// awaitReplay notes the changes of a list, and returns those that no replay will bring.
func (s *stream) awaitReplay(changes []Change) []Change {
	canReplay := !s.isPolling() && atOrBefore(s.watchedVersion, s.listedVersion)
	if !canReplay {
		return append(s.takeAwaited(), asSkipped(changes)...)
	}
	for _, change := range changes {
		s.replay.awaited[kube.KeyOf(change.Object)] = change
	}
	return nil
}

func asSkipped(changes []Change) []Change {
	skipped := make([]Change, len(changes))
	for i, change := range changes {
		change.Skipped = true
		skipped[i] = change
	}
	return skipped
}

func (s *stream) takeAwaited() []Change {
	var skipped []Change
	for _, change := range s.replay.awaited {
		change.Skipped = true
		skipped = append(skipped, change)
	}
	clear(s.replay.awaited)
	s.replay.abandonedVersion = s.listedVersion
	return skipped
}

// abandonReplay gives the subscribers that wait for a replay the listed versions instead.
func (s *stream) abandonReplay() {
	s.storeMu.Lock()
	defer s.storeMu.Unlock()
	skipped := s.takeAwaited()
	if len(skipped) == 0 {
		return
	}
	s.publish(func(sub *Subscription) {
		if sub.everyChange {
			sub.enqueue(skipped...)
		}
	})
}

// replayEvent takes in an event that is no newer than the last list. The caller holds storeMu.
func (s *stream) replayEvent(change Change) {
	key := kube.KeyOf(change.Object)
	version := change.Object.GetResourceVersion()
	listed, isAwaited := s.replay.awaited[key]
	if isAwaited && reaches(change, listed) {
		delete(s.replay.awaited, key)
		if len(s.replay.awaited) == 0 {
			Notify(s.replay.caughtUp)
		}
	}

	isGone := s.store[key] == nil
	showsEnd := change.Deleted && isGone
	isNews := (isAwaited || isGone) && !atOrBefore(version, s.replay.abandonedVersion)
	if !change.Deleted && needsBody(s.query, change.Object) {
		// The body of an older version cannot be fetched, so the listed version stands in.
		listed.Skipped = !sameVersion(listed.Object, change.Object)
		change = listed
		isNews = isAwaited
	}
	s.publish(func(sub *Subscription) {
		isMissedChange := sub.everyChange && isNews
		isWanted := showsEnd || isMissedChange
		if isWanted && !atOrBefore(version, sub.firstVersion) {
			sub.enqueue(change)
		}
	})
}

// reaches reports whether an event brings an object to its listed state.
func reaches(event, listed Change) bool {
	if event.Deleted || listed.Deleted {
		return event.Deleted && listed.Deleted
	}
	return atOrBefore(listed.Object.GetResourceVersion(), event.Object.GetResourceVersion())
}

// atOrBefore orders two resource versions. It is false of versions that cannot be ordered, as an
// extension API server's may not be.
func atOrBefore(a, b string) bool {
	order, err := resourceversion.CompareResourceVersion(a, b)
	return err == nil && order <= 0
}

// isReplayWanted reports whether any subscriber waits for a replay.
func (s *stream) isReplayWanted() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	for sub := range s.subscribers {
		if sub.everyChange {
			return s.replaying
		}
	}
	return false
}
