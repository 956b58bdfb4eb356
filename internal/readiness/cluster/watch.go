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
	// A live watch gets a bookmark about once a minute.
	watchSilence = 75 * time.Second
	// Most waits end on their first list, and need never open a watch. It starts from the list's
	// resource version, so the delay loses nothing.
	watchDelay = 20 * time.Millisecond
	pollPeriod = time.Second
	// A refused watch is tried again after this long: a restarting server refuses for a moment.
	rewatchPeriod = 3 * time.Second
)

// follow keeps the store current until that fails, or until a subscriber asks for a read. A replay
// that someone waits for comes first, or gates that keep asking would starve it.
func (s *stream) follow(ctx context.Context) (kicked bool, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	kick, caughtUp, overdue := s.kick, make(chan struct{}, 1), (<-chan time.Time)(nil)
	if len(s.behind) > 0 && s.wantsEveryChange() {
		kick, overdue = nil, time.After(replayTimeout)
	} else {
		s.abandonReplay()
	}
	s.caughtUp = caughtUp
	done := make(chan error, 1)
	go func() { done <- s.watchOrPoll(ctx) }()
	for {
		select {
		case err := <-done:
			s.abandonReplay()
			return false, err
		case <-overdue:
			s.abandonReplay()
			kick = s.kick
		case <-caughtUp:
			kick = s.kick
		case <-kick:
			cancel()
			<-done
			return true, nil
		}
	}
}

func (s *stream) watchOrPoll(ctx context.Context) error {
	if s.polling() || s.listed == "" {
		Sleep(ctx, pollPeriod)
		return nil
	}
	if !Sleep(ctx, watchDelay) {
		return nil
	}
	// The watch goes on from where the last one stopped, and not from the list, because a Job may
	// have finished and been deleted in between.
	if !atOrBefore(s.watched, s.listed) {
		s.watched = s.listed
	}
	from := s.watched
	err := s.watch(ctx)
	if err == nil {
		return nil
	}
	switch kube.AsError(err).Status.Code {
	case http.StatusGone:
		s.abandonReplay()
		if s.watched = s.listed; from != s.listed {
			return s.watch(ctx)
		}
		s.watched = ""
	case http.StatusForbidden, http.StatusMethodNotAllowed:
		s.watchRefused = time.Now()
	}
	return err
}

func (s *stream) watch(ctx context.Context) error {
	request := listRequest(s.query)
	request.Params.Set("watch", "true")
	request.Params.Set("allowWatchBookmarks", "true")
	request.Params.Set("resourceVersion", s.watched)
	request.IdleTimeout = watchSilence
	if s.query.MetadataOnly() {
		request.Accept = acceptMetadata
	}
	body, err := s.client.open(ctx, request)
	if err != nil {
		return err
	}
	defer body.close()
	table := tableReader{kind: s.query.Kind}
	for decoder := newDecoder(body); ; {
		var event struct {
			Type   watch.EventType `json:"type"`
			Object map[string]any  `json:"object"`
		}
		if err := decoder.Decode(&event); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return s.client.garbled(err)
		}
		obj, err := adopt(s.query.Kind, event.Object, s.query.MetadataOnly())
		if err != nil {
			return s.client.garbled(err)
		}
		if event.Type == watch.Error {
			var status metav1.Status
			if err := runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &status); err != nil {
				return s.client.garbled(err)
			}
			return statusError(s.client, request, kube.Error{Status: status})
		}
		objects := []*unstructured.Unstructured{obj}
		if s.query.Table {
			if objects, err = table.rows(obj); err != nil {
				return err
			}
		}
		for _, obj := range objects {
			if err := s.apply(ctx, event.Type, obj); err != nil {
				return err
			}
		}
		s.watched = obj.GetResourceVersion()
	}
}

func (s *stream) apply(ctx context.Context, event watch.EventType, obj *unstructured.Unstructured) error {
	key, version := kube.KeyOf(obj), obj.GetResourceVersion()
	s.turn.Lock()
	defer s.turn.Unlock()
	admitted := s.query.Admits(obj)
	if event == watch.Bookmark || !admitted && s.store[key] == nil {
		return nil
	}
	change := Change{Object: obj, Deleted: event == watch.Deleted || !admitted}
	if atOrBefore(version, s.listed) {
		s.replay(change)
		return nil
	}
	if !change.Deleted && needsBody(s.query, obj) {
		whole, err := s.body(ctx, obj)
		if err != nil || whole == nil { // if it has gone, that event follows
			return err
		}
		change.Object, change.Skipped = whole, !sameVersion(whole, obj)
	}
	if change.Deleted {
		delete(s.store, key)
	} else {
		s.store[key] = change.Object
	}
	s.publish([]Change{change}, func(sub *Subscription) { sub.state.Heard = time.Now() })
	return nil
}
