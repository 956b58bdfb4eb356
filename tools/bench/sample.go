package main

import (
	"slices"
	"time"
)

// sample is what one run cost, or the summary of several.
type sample struct {
	// seconds is by the wall clock, and cpu is in seconds too.
	seconds, cpu float64
	// peak and state are in bytes.
	peak, state float64
	requests    int
}

// trial makes one run of one contender. Runs are numbered from 0.
type trial func(run int) (sample, error)

func timed(do func() error) trial {
	return func(int) (sample, error) {
		began := time.Now()
		err := do()
		return sample{seconds: time.Since(began).Seconds()}, err
	}
}

// interleave returns a summary for each trial. They take turns, with a different one first in each
// round, so that a change in the machine's load falls on all alike.
func interleave(runs int, trials ...trial) ([]sample, error) {
	samples := make([][]sample, len(trials))
	for run := range runs {
		for turn := range trials {
			i := (run + turn) % len(trials)
			s, err := trials[i](run)
			if err != nil {
				return nil, err
			}
			samples[i] = append(samples[i], s)
		}
	}
	summaries := make([]sample, len(trials))
	for i := range trials {
		summaries[i] = summarize(samples[i])
	}
	return summaries, nil
}

// summarize takes medians, except of requests: their limits must hold in every run.
func summarize(samples []sample) sample {
	median := func(field func(sample) float64) float64 {
		var values []float64
		for _, s := range samples {
			values = append(values, field(s))
		}
		slices.Sort(values)
		return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
	}
	return sample{
		seconds:  median(func(s sample) float64 { return s.seconds }),
		cpu:      median(func(s sample) float64 { return s.cpu }),
		peak:     median(func(s sample) float64 { return s.peak }),
		state:    median(func(s sample) float64 { return s.state }),
		requests: slices.MaxFunc(samples, func(a, b sample) int { return a.requests - b.requests }).requests,
	}
}
