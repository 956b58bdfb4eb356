package diagnose

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"terraform-provider-k8s/internal/readiness/cluster"
	"terraform-provider-k8s/internal/readiness/cluster/clustertest"
)

func TestCleanLeavesOnlyText(t *testing.T) {
	for text, want := range map[string]string{
		"\x1b[1;31mred\x1b[0m":             "red",
		"\x1b]0;title\x07a":                "a",
		"\x1b]8;;https://x.test\x1b\\link": "link",
		"\u009b2Ja\x1bcb":                  "ab",
		"one\r\ntwo\b\x00\tthree":          "one\ntwo three",
		"a\u202eb \xff 日本語":                "ab \ufffd 日本語",
	} {
		if got := Clean(text); got != want {
			t.Errorf("Clean(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestALongLineKeepsBothEnds(t *testing.T) {
	got := Line("first\n" + strings.Repeat("é", 5000) + " cause")
	if !strings.HasPrefix(got, "first é") || !strings.HasSuffix(got, " cause") || len([]rune(got)) > 600 {
		t.Errorf("got %q", got)
	}
}

func TestNearAndSlip(t *testing.T) {
	if got := Near("wbe", []string{"database", "web"}); !slices.Equal(got, []string{"web"}) {
		t.Errorf("Near = %q", got)
	}
	if !Slip("Widgte", "Widget") || !Slip("Widgt", "Widget") || Slip("TCPRoute", "TLSRoute") {
		t.Error("a slip is one letter, or two that changed places")
	}
}

func TestLogReadsTheCurrentRunWhenThePreviousIsGone(t *testing.T) {
	for name, gone := range map[string]func(http.ResponseWriter){
		"refused":        func(w http.ResponseWriter) { clustertest.Refuse(w, http.StatusBadRequest, "not found") },
		"said in a body": func(w http.ResponseWriter) { fmt.Fprint(w, "unable to retrieve container logs for containerd://1") },
	} {
		server := clustertest.New()
		server.Put(`{kind: Pod, metadata: {name: p}}`)
		server.SetLog("p", "one\ntwo\nthree\n")
		server.Intercept(func(w http.ResponseWriter, r *http.Request) bool {
			previous := r.URL.Query().Get("previous") == "true"
			if previous {
				gone(w)
			}
			return previous
		})
		got, err := Log(t.Context(), server.Client(), cluster.Key{Namespace: "default", Name: "p"}, "app", true, 2)
		if err != nil || !slices.Equal(got, []string{"two", "three"}) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestEventsAreFoldedAndNewestFirst(t *testing.T) {
	server := clustertest.New()
	for i, message := range []string{"port 1 refused", "no route", "port 22 refused"} {
		server.Put(`{kind: Event, metadata: {name: e%d}, involvedObject: {uid: u}, message: %s, lastTimestamp: "2026-01-01T00:00:0%[1]dZ"}`, i, message)
	}
	events, err := Events(t.Context(), server.Client(), "default", "u")
	if err != nil || len(events) != 2 || events[0].Message != "port 22 refused" || events[0].Count != 2 {
		t.Errorf("got %+v, %v", events, err)
	}
}
