package cluster

import (
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"

	"terraform-provider-k8s/internal/readiness/kube"
)

const (
	// watchSilence is how long a watch may be silent. A live watch gets a bookmark about once a minute.
	watchSilence = 75 * time.Second
	// watchDelay spares a watch for the many waits that end on their first list. The watch starts from
	// the list's resource version, so the delay loses nothing.
	watchDelay = 20 * time.Millisecond
	// pollPeriod is the time between lists while a watch is not possible.
	pollPeriod = time.Second
	// rewatchPeriod is how soon a refused watch is tried again. A restarting server refuses for a moment.
	rewatchPeriod = 3 * time.Second
)

// watchUntilRelist keeps the store current until the watch ends, or a subscriber asks for a list. A
// replay that someone waits for comes before such a request, or gates that keep asking would starve it.
func (s *stream) watchUntilRelist(ctx context.Context) (relistRequested bool, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	caughtUp := make(chan struct{}, 1)
	s.replay.caughtUp = caughtUp
	var requests <-chan struct{}
	var replayOverdue <-chan time.Time
	if s.isReplayWanted() {
		replayOverdue = time.After(replayTimeout)
	} else {
		s.abandonReplay()
		requests = s.relistRequested
	}

	done := make(chan error, 1)
	go func() { done <- s.watchOrPoll(ctx) }()
	for {
		select {
		case err := <-done:
			s.abandonReplay()
			return false, err
		case <-replayOverdue:
			s.abandonReplay()
			requests = s.relistRequested
		case <-caughtUp:
			requests = s.relistRequested
		case <-requests:
			cancel()
			<-done
			return true, nil
		}
	}
}

// isPolling reports whether a watch was refused so recently that it is not worth asking again yet.
func (s *stream) isPolling() bool { return time.Since(s.watchRefused) < rewatchPeriod }

func (s *stream) watchOrPoll(ctx context.Context) error {
	if s.isPolling() || s.listedVersion == "" {
		Sleep(ctx, pollPeriod)
		return nil
	}
	if !Sleep(ctx, watchDelay) {
		return nil
	}
	// The watch goes on from where the last one stopped, if it can. replay.go says why.
	if !atOrBefore(s.watchedVersion, s.listedVersion) {
		s.watchedVersion = s.listedVersion
	}
	isReplay := s.watchedVersion != s.listedVersion
	err := s.watch(ctx)
	if err == nil {
		return nil
	}
	switch kube.AsError(err).Status.Code {
	case http.StatusGone:
		s.abandonReplay()
		if isReplay {
			s.watchedVersion = s.listedVersion
			return s.watch(ctx)
		}
		s.watchedVersion = ""
	case http.StatusForbidden, http.StatusMethodNotAllowed:
		s.watchRefused = time.Now()
	}
	return err
}

type watchEvent struct {
	Type   watch.EventType `json:"type"`
	Object map[string]any  `json:"object"`
}

func (s *stream) watch(ctx context.Context) error {
	request := listRequest(s.query)
	request.Params.Set("watch", "true")
	request.Params.Set("allowWatchBookmarks", "true")
	request.Params.Set("resourceVersion", s.watchedVersion)
	request.IdleTimeout = watchSilence
	if s.query.MetadataOnly() {
		request.Accept = acceptMetadata
	}
	body, err := s.client.open(ctx, request)
	if err != nil {
		return err
	}
	defer body.close()

	decoder := newDecoder(body)
	for {
		var event watchEvent
		err := decoder.Decode(&event)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return s.client.garbled(err)
		}
		obj, err := newObject(s.query.Kind, event.Object, s.query.MetadataOnly())
		if err != nil {
			return s.client.garbled(err)
		}
		if event.Type == watch.Error {
			return s.watchError(request, obj)
		}
		if err := s.applyEvent(ctx, event.Type, obj); err != nil {
			return err
		}
		s.watchedVersion = obj.GetResourceVersion()
	}
}

func (s *stream) watchError(request kube.Request, obj *unstructured.Unstructured) error {
	var status metav1.Status
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &status); err != nil {
		return s.client.garbled(err)
	}
	return statusError(s.client, request, kube.Error{Status: status})
}

func (s *stream) applyEvent(ctx context.Context, eventType watch.EventType, obj *unstructured.Unstructured) error {
	s.storeMu.Lock()
	defer s.storeMu.Unlock()
	key := kube.KeyOf(obj)
	admitted := s.query.Admits(obj)
	isFilteredOut := !admitted && s.store[key] == nil
	if eventType == watch.Bookmark || isFilteredOut {
		return nil
	}
	change := Change{Object: obj, Deleted: eventType == watch.Deleted || !admitted}
	if atOrBefore(obj.GetResourceVersion(), s.listedVersion) {
		s.replayEvent(change)
		return nil
	}

	if !change.Deleted && needsBody(s.query, obj) {
		if sameVersion(s.store[key], obj) {
			return nil // the body that was fetched for an earlier event was already this version
		}
		whole, err := s.client.Get(ctx, s.query.Kind, key)
		if err != nil || whole == nil {
			return err // if the object has gone, that event follows
		}
		change = Change{Object: whole, Skipped: !sameVersion(whole, obj)}
	}
	if change.Deleted {
		delete(s.store, key)
	} else {
		s.store[key] = change.Object
	}
	now := time.Now()
	s.publish(func(sub *Subscription) {
		sub.enqueue(change)
		sub.state.LastEventTime = now
	})
	return nil
}
