package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestContendersTakeTurnsAndAreSummarizedApart(t *testing.T) {
	var order []int
	contender := func(id int, samples ...sample) trial {
		return func(run int) (sample, error) {
			order = append(order, id)
			return samples[run], nil
		}
	}
	got, err := interleave(3,
		contender(0, sample{seconds: 9, requests: 1}, sample{seconds: 1, requests: 7}, sample{seconds: 2, requests: 1}),
		contender(1, sample{peak: 3}, sample{peak: 5}, sample{peak: 4}))
	if want := []sample{{seconds: 2, requests: 7}, {peak: 4}}; err != nil || !slices.Equal(got, want) {
		t.Errorf("Got %v and %v, want %v", got, err, want)
	}
	if want := []int{0, 1, 1, 0, 0, 1}; !slices.Equal(order, want) {
		t.Errorf("They ran in the order %v, want %v", order, want)
	}
}

func TestATargetIsMissedJustPastItsLimit(t *testing.T) {
	for name, rows := range map[string][2]row{
		"within":   {within("", size, 4, "", 2, 2), within("", size, 4.01, "", 2, 2)},
		"no value": {within("", size, 1, "", 2, 2), within("", size, -1, "", 2, 2)},
		"faster":   {faster("", 1, "", 3, 3), faster("", 1.01, "", 3, 3)},
		"under":    {under("", size, 59, 60), under("", size, 60, 60)},
		"at most":  {atMost("", 0, 0), atMost("", 1, 0)},
	} {
		if text := table(rows[:]); !strings.Contains(text, "| met |\n|") || !strings.HasSuffix(text, "| **missed** |\n") {
			t.Errorf("%s: want one row met and then one missed:\n%s", name, text)
		}
	}
}

func TestAnApplyCountsOnlyIfItCoveredEveryObject(t *testing.T) {
	const manifest = `"a\nb"`
	state := func(ready bool) []byte {
		return fmt.Appendf(nil, `{"resources": [{"type": "k8s_wait_ready", "instances": [
			{"attributes": {"ready": %t, "counts": {"ready": 3}, "manifest": %s}}]}]}`, ready, manifest)
	}
	if got, err := checkState(state(true), 3); err != nil || int(got) != len(state(true))-len(manifest) {
		t.Errorf("Got %v and %v, want the size without the manifest", got, err)
	}
	if _, err := checkState(state(true), 4); err == nil {
		t.Error("A gate on too few objects was accepted")
	}
	if _, err := checkState(state(false), 3); err == nil {
		t.Error("A gate that is not ready was accepted")
	}
}

func TestAMarkerArrivesWithItsLastByte(t *testing.T) {
	out := stampedOutput{text: []byte("done, do" + "ne" + " and more"), ends: []int{8, 10, 19}}
	out.stamps = []time.Time{time.Unix(1, 0), time.Unix(2, 0), time.Unix(3, 0)}
	if got := out.arrival("done"); !got.Equal(out.stamps[1]) {
		t.Errorf("Got %v, want the second write", got)
	}
	if got := out.arrival("absent"); !got.IsZero() {
		t.Errorf("Got %v for a marker that never came", got)
	}
}

func TestATrailCountsOneUsersWholeLinesFromItsStart(t *testing.T) {
	path, log := filepath.Join(t.TempDir(), "audit.log"), ""
	write := func(text string) {
		log += text
		if err := os.WriteFile(path, []byte(log), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	event := func(u user) string {
		return fmt.Sprintf(`{"kind":"Event","verb":"list","user":{"username":"system:serviceaccount:default:%s"}}`+"\n", u)
	}
	write(event(asProvider) + event(asProvider)[:5])
	trail, err := newTrail(path, asProvider)
	if err != nil {
		t.Fatal(err)
	}
	for i, text := range []string{
		event(asProvider)[5:] + event(asKubectl) + event(asProvider) + event(asProvider)[:30],
		event(asProvider)[30:],
	} {
		write(text)
		if got, err := trail.read(); err != nil || len(got) != i+1 {
			t.Errorf("Got %v and %v, want %d requests", got, err, i+1)
		}
	}
}

func TestTheMeterAddsCPUAndKeepsTheHighestPeak(t *testing.T) {
	read := func(text string) (float64, float64, error) {
		path := filepath.Join(t.TempDir(), "meter")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return readMeter(path)
	}
	if cpu, peak, err := read("started\n0.5 300\nstarted\n1 200\n"); err != nil || cpu != 1.5 || peak != 300 {
		t.Errorf("Got %v, %v and %v, want 1.5 and 300", cpu, peak, err)
	}
	if _, _, err := read("started\n0.5 300\nstarted\n"); err == nil {
		t.Error("A process that left no record was overlooked")
	}
}

func TestAMisspeltMeasureIsRefused(t *testing.T) {
	if got, err := choose("pods,lag"); err != nil || len(got) != 2 || got[0].name != "lag" {
		t.Errorf("Got %v and %v, want lag and then pods", got, err)
	}
	if _, err := choose("lag,lags"); err == nil || !strings.Contains(err.Error(), `"lags"`) {
		t.Errorf("Got %v, want an error that names it", err)
	}
}
