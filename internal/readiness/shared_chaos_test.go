package readiness

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/labels"
)

var waits = flag.Int("waits", 240, "how many waits each seeded fault test runs")

// TestGatesThatShareStreamsGetTheRightVerdicts runs many gates at once on a slow link. Each new gate
// lists again, and each list hides what happened while it was under way.
func TestGatesThatShareStreamsGetTheRightVerdicts(t *testing.T) {
	const gatesPerSeed, lateAt = 60, 12
	for seed := range uint64((*waits + gatesPerSeed - 1) / gatesPerSeed) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			inWorld(t, func(w *world) {
				random := rand.New(rand.NewPCG(seed, 1))
				w.SetRoundTrip(seconds(0.02 + 0.2*random.Float64()))
				write := func(name, ready string) {
					w.Put(`{kind: Widget, metadata: {name: %s, labels: {is: %[1]s}}, status: {beat: %d, conditions: [{type: Ready, status: %q}]}}`, name, time.Now().UnixMilli(), ready)
				}
				write("flapping", "True")
				write("beating", "True")
				write("late", "False")
				w.at(lateAt, func() { write("late", "True") })
				for at := 0.0; at < 70; at += 1 + random.Float64() {
					w.at(at, func() { write("flapping", "False") })
					w.at(at+0.02, func() { write("flapping", "True") })
					w.at(at+0.3, func() { write("beating", "True") })
				}
				for at := 5 * random.Float64(); at < 25; at += 1 + 8*random.Float64() {
					w.at(at, []func(){w.CloseWatches, w.Compact, w.SilenceWatches}[random.IntN(3)])
				}

				var gates sync.WaitGroup
				for range gatesPerSeed {
					name, starts := []string{"flapping", "flapping", "beating", "late"}[random.IntN(4)], 20*random.Float64()
					target := Target{Kind: "Widget", Name: name}
					if random.IntN(2) == 0 {
						target = Target{Kind: "Widget", Labels: labels.SelectorFromSet(labels.Set{"is": name})}
					}
					gates.Go(func() {
						time.Sleep(seconds(starts))
						spec := withDefaults(Spec{Targets: []Target{target}, Timeout: 40 * time.Second, StableFor: new(3 * time.Second)})
						r := Wait(w.t.Context(), w.client, spec)
						// A silent watch may hide the late object until the last look, which is too late to hold it.
						if passed := r.Ending == Passed; name == "flapping" && passed || name == "beating" && !passed ||
							name == "late" && passed && starts+r.Duration.Seconds() < lateAt+3 || r.Ending == Failed {
							t.Errorf("a gate on %s that began at %.2fs had ending %d after %s", name, starts, r.Ending, r.Duration)
						}
					})
				}
				gates.Wait()
			})
		})
	}
}
