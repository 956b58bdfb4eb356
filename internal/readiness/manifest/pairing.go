package manifest

import "slices"

// maxPairs bounds the searches that try each entry against each other. Past it,
// entries are paired by place and by exact contents alone, which can report a
// difference too many but never hides one.
const maxPairs = 1 << 16

// pairing assigns live entries to desired ones, each at most once. -1 is none.
type pairing struct {
	liveOf, desiredOf []int
	distance          func(desired, live int) int
}

// pair matches as many entries as it can at distance 0. Taking the first match
// would not do: a loose entry could take the only match of a strict one.
func pair(desired, live []any, distance func(i, j int) int) pairing {
	p := pairing{
		liveOf:    slices.Repeat([]int{-1}, len(desired)),
		desiredOf: slices.Repeat([]int{-1}, len(live)),
		distance:  distance,
	}
	for i := range min(len(desired), len(live)) {
		if distance(i, i) == 0 {
			p.join(i, i)
		}
	}
	if !slices.Contains(p.liveOf, -1) {
		return p
	}
	if !p.searchable() {
		p.pairIdentical(desired, live)
		return p
	}
	known := map[[2]int]int{}
	p.distance = func(i, j int) int {
		d, ok := known[[2]int{i, j}]
		if !ok {
			d = distance(i, j)
			known[[2]int{i, j}] = d
		}
		return d
	}
	for i := range desired {
		if p.liveOf[i] < 0 {
			p.augment(i, make([]bool, len(live)))
		}
	}
	return p
}

func (p *pairing) searchable() bool { return len(p.liveOf)*len(p.desiredOf) <= maxPairs }

func (p *pairing) join(i, j int) {
	p.liveOf[i] = j
	p.desiredOf[j] = i
}

// augment finds a match for entry i, moving others on to make room.
func (p *pairing) augment(i int, tried []bool) bool {
	for j := range tried {
		if tried[j] || p.distance(i, j) != 0 {
			continue
		}
		tried[j] = true
		if p.desiredOf[j] < 0 || p.augment(p.desiredOf[j], tried) {
			p.join(i, j)
			return true
		}
	}
	return false
}

func (p *pairing) pairIdentical(desired, live []any) {
	free := map[string][]int{}
	for j, entry := range live {
		if p.desiredOf[j] < 0 {
			key := fingerprint(entry)
			free[key] = append(free[key], j)
		}
	}
	for i, entry := range desired {
		if key := fingerprint(entry); p.liveOf[i] < 0 && len(free[key]) > 0 {
			p.join(i, free[key][0])
			free[key] = free[key][1:]
		}
	}
}

// pairLeftovers gives each unmatched entry the closest free one that is allowed.
func (p *pairing) pairLeftovers(allowed func(i, j int) bool) {
	var free []int
	for j, i := range p.desiredOf {
		if i < 0 {
			free = append(free, j)
		}
	}
	for i := range p.liveOf {
		if p.liveOf[i] >= 0 {
			continue
		}
		candidates := free
		if !p.searchable() {
			candidates = free[:min(1, len(free))]
		}
		best := -1
		for n, j := range candidates {
			if allowed(i, j) && (best < 0 || p.distance(i, j) < p.distance(i, free[best])) {
				best = n
			}
		}
		if best >= 0 {
			p.join(i, free[best])
			// Shifting the front costs nothing when the first candidate is taken, as it is in a long list.
			copy(free[1:], free[:best])
			free = free[1:]
		}
	}
}
