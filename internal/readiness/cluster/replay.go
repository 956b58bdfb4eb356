package cluster

import (
	"time"

	"terraform-provider-k8s/internal/readiness/kube"
)

// A list shows only the latest version of each object. The watch then goes on from where it had
// stopped, and so replays the versions between. A subscriber that must see every change is given
// those in place of the list's, and its read is not over until the replay has caught up.

// replayTimeout is how long a replay may take before the versions between are given up as lost.
const replayTimeout = 2 * time.Second

// withhold notes the changes of a list, and returns those that no replay will bring.
func (s *stream) withhold(changes []Change) (skipped []Change) {
	for _, change := range changes {
		s.behind[kube.KeyOf(change.Object)] = change
	}
	if s.polling() || !atOrBefore(s.watched, s.listed) {
		return s.giveUpReplay()
	}
	return nil
}

func (s *stream) giveUpReplay() (skipped []Change) {
	for _, change := range s.behind {
		change.Skipped = true
		skipped = append(skipped, change)
	}
	clear(s.behind)
	s.replayed = s.listed
	return skipped
}

// abandonReplay tells the subscribers that wait for a replay that there will be none.
func (s *stream) abandonReplay() {
	s.turn.Lock()
	defer s.turn.Unlock()
	if skipped := s.giveUpReplay(); len(skipped) > 0 {
		s.publish(nil, func(sub *Subscription) { sub.offer(sub.everyChange, skipped...) })
	}
}

// replay takes in an event that is no newer than the last list.
func (s *stream) replay(change Change) {
	key, version := kube.KeyOf(change.Object), change.Object.GetResourceVersion()
	latest, awaited := s.behind[key]
	if awaited && change.Deleted == latest.Deleted && (change.Deleted || atOrBefore(latest.Object.GetResourceVersion(), version)) {
		if delete(s.behind, key); len(s.behind) == 0 {
			Notify(s.caughtUp)
		}
	}
	ended := change.Deleted && s.store[key] == nil // all that it can add to the list is how an object ended
	fresh := (awaited || s.store[key] == nil) && !atOrBefore(version, s.replayed)
	if !change.Deleted && needsBody(s.query, change.Object) {
		// The body of an older version is not to be had.
		change, fresh = Change{Object: latest.Object, Deleted: latest.Deleted, Skipped: !sameVersion(latest.Object, change.Object)}, awaited
	}
	s.publish(nil, func(sub *Subscription) {
		if !atOrBefore(version, sub.since) {
			sub.offer(ended || sub.everyChange && fresh, change)
		}
	})
}
