package status

import (
	"maps"
	"slices"
	"strings"
)

// readCounts compares what is ready, available or updated with what is wanted: readyReplicas with
// spec.replicas, availableNodes with desiredNodes. It goes last, as its fallback needs to know that
// nothing else has spoken.
func readCounts(r customReader, s *signals) {
	if r.runsOnce {
		return // Ready pods are not finished work.
	}
	own := map[string]any{}
	for _, key := range r.keys() {
		own[key] = r.status[key]
	}
	s.whole = append(s.whole, countsIn(own, r.object["spec"])...)
	if n, _ := wholeNumber(own["unavailableReplicas"]); n > 0 {
		s.whole = append(s.whole, Is(Progressing, "NotEnoughReady", "status.unavailableReplicas is %d", n))
	}
	s.whole = append(s.whole, countsBelow("status", map[string]any{"scale": own["scale"]}, 1)...) // the scale subresource's
	s.parts = append(s.parts, countsBelow("status", own, 2)...)
	if len(s.whole)+len(s.parts) > 0 {
		return
	}
	// A count of zero is mostly left out. NameFilter the schema can tell that there is no such count.
	if n, _ := wholeNumber(own["replicas"]); n > 0 {
		v := Is(Progressing, "NotEnoughReady", "0 of %d replicas are reported ready", n).WithHint(customHintRule)
		if want, chosen := wholeNumber(customField(r.object, "spec.replicas")); !chosen || n == want {
			v.Class = BareCount
		}
		s.whole = append(s.whole, v)
	}
	for _, noun := range []string{"instances", "members", "nodes", "size"} {
		if _, counted := wholeNumber(own[noun]); counted {
			s.parts = append(s.parts, bareCount(noun)(r)...)
		}
	}
}

// bareCount compares a count in the status with the one of that name in the spec, if there is one.
func bareCount(noun string) func(customReader) []Result {
	return func(r customReader) []Result {
		have, _ := wholeNumber(r.status[noun])
		switch want, chosen := wholeNumber(customField(r.object, "spec."+noun)); {
		case !chosen:
			return nil
		case have != want:
			return []Result{Is(Progressing, "NotEnoughReady", "status.%s is %d, and spec.%[1]s is %[3]d", noun, have, want)}
		}
		return []Result{Is(Ready, "Ready", "status.%s is %d, as in its spec", noun, have)}
	}
}

// countsBelow reads the counts of each component, rack or pool, down to the given depth.
func countsBelow(path string, fields map[string]any, depth int) []Result {
	var found []Result
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		inner, isMap := fields[key].(map[string]any)
		if !isMap || phraseOf(key).past() {
			continue
		}
		for _, v := range countsIn(inner, nil) {
			v.Message = path + "." + key + ": " + v.Message
			found = append(found, v)
		}
		if depth > 1 {
			found = append(found, countsBelow(path+"."+key, inner, depth-1)...)
		}
	}
	return found
}

func countsIn(fields map[string]any, spec any) []Result {
	var found []Result
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		adjective, noun := countName(key)
		have, want, ok := countRatio(fields[key])
		switch {
		case ok && adjective == "" && phraseOf(key).last() == "replicas":
			adjective, noun = "ready", "replicas"
		case adjective == "", adjective == "available" && !countsWorkers(key, fields):
			continue
		case !ok:
			var counted bool
			have, counted = wholeNumber(fields[key])
			if want, ok = countWanted(fields, spec, key, noun); !ok || !counted {
				continue
			}
		}
		if total, _ := wholeNumber(fields[noun]); adjective == "updated" {
			want = max(want, total) // Old replicas must be gone too.
		}
		_, chosen := wholeNumber(customField(spec, noun))
		v := Is(Ready, "Ready", "%d of %d %s are %s", have, want, strings.Join(phraseOf(noun), " "), adjective)
		switch {
		case have < want:
			v.State, v.Reason = Progressing, "NotEnoughReady"
		// Nothing out of nothing is also how a status looks before its controller has begun.
		case adjective == "updated", want == 0 && !chosen:
			continue
		}
		found = append(found, v)
	}
	return found
}

var upToDateAsUpdated = strings.NewReplacer("upToDate", "updated", "UpToDate", "Updated")

// countName splits readyReplicas or replicasReady into "ready" and "replicas".
func countName(key string) (adjective, noun string) {
	key = upToDateAsUpdated.Replace(key)
	for _, word := range []string{"ready", "available", "healthy", "updated"} {
		if key == word {
			return word, "replicas"
		}
		if rest, ok := strings.CutPrefix(key, word); ok {
			return word, strings.ToLower(rest[:1]) + rest[1:]
		}
		if rest, ok := strings.CutSuffix(key, countTitle(word)); ok && rest != "" {
			return word, rest
		}
	}
	return "", ""
}

var wordsOfWorkers = wordSetOf(`replicas replica pods nodes members instances machines workers number`)

// countsWorkers tells availableReplicas from availableIPs, where fewer than all is as it should be.
func countsWorkers(key string, fields map[string]any) bool {
	return phraseOf(key).has(wordsOfWorkers) || key == "available" && fields["total"] == nil
}

// countRatio reads "2/3".
func countRatio(value any) (have, want int64, ok bool) {
	text, _ := value.(string)
	left, right, _ := strings.Cut(text, "/")
	have, hasLeft := wholeNumber(left)
	want, hasRight := wholeNumber(right)
	return have, want, hasLeft && hasRight
}

func countWanted(fields map[string]any, spec any, key, noun string) (int64, bool) {
	title := countTitle(noun)
	places := []any{
		fields["desired"+countTitle(key)], fields["desired"+title], fields["expected"+title], customField(spec, noun),
		fields["total"+title], fields[noun], fields["desired"+title+"Scheduled"], fields["desired"], fields["total"],
	}
	if noun == "replicas" {
		places = append(places, customField(spec, "size"), fields["size"])
	}
	for _, wanted := range places {
		if n, ok := wholeNumber(wanted); ok {
			return n, true
		}
	}
	return 0, false
}

func countTitle(word string) string { return strings.ToUpper(word[:1]) + word[1:] }
