package status

import (
	"slices"
	"strings"
	"unicode"
)

// tone is what a phase, a reason or a condition's type says, read as English. Operators agree on
// few exact values but on most words, so `CREATE_FAILED` and `InstallError` are read alike.
type tone uint8

const (
	toneNone   tone = iota
	toneGood        // Ready, Synced, UpToDate
	toneUnmet       // NotReady, Unknown: not there, with no word on why
	toneBusy        // Creating, InProgress
	tonePaused      // Suspended
	toneBad         // Failed, InvalidSpec, SecretNotFound
)

type wordSet map[string]bool

func wordSetOf(words string) wordSet {
	set := wordSet{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

var (
	wordsBad = wordSetOf(`fail fails failed failing failure failures error errors errored err exception
		fatal panic degraded unhealthy invalid broken crash crashed crashing backoff stalled stuck aborted
		rejected denied forbidden unauthorized refused unsupported unreachable timeout timedout exceeded
		conflict conflicted conflicts conflicting missing expired revoked lost faulted faulty bad
		misconfigured malformed corrupt corrupted unsuccessful unable cannot unrecoverable irrecoverable
		incompatible inaccessible noncompliant violation violations critical red notfound canceled cancelled
		terminal unresolvable unsatisfiable dead oomkilled`)
	wordsBusy = wordSetOf(`pending progress inprogress progressing creating provisioning initializing
		initialising initiating starting restarting installing reinstalling deploying updating upgrading
		reconciling syncing synchronizing scaling resizing waiting awaiting wait queued issuing preparing
		processing building configuring reconfiguring applying modifying migrating restoring recovering
		rebooting bootstrapping rolling rebalancing deleting terminating stopping draining finalizing
		promoting pausing resuming validating verifying connecting importing uploading downloading cloning
		retrying launching replacing uninstalling submitted requested ongoing executing planning`)
	wordsUnmet = wordSetOf(`unknown unready unavailable unsynced outofsync notready outdated stale
		incomplete partial partially offline down disconnected unbound yellow deleted terminated
		unschedulable unresolved unapplied inconclusive blocked drifted inactive warn warning`)
	wordsPaused = wordSetOf(`paused suspended stopped hibernated hibernating halted`)
	wordsGood   = wordSetOf(`ready available healthy succeeded success successful successfully complete
		completed done finished running active bound established deployed installed provisioned synced
		synchronized insync reconciled applied programmed accepted admitted valid ok green online uptodate
		connected compliant stable operational serving published issued configured enforced passed approved promoted provided
		imported exported attached allocated populated propagated distributed replicated delivered verified realized
		fulfilled activated satisfied converged processed alive functional latest`)
	// wordsNeeded are not states in themselves, but their negation is a fault: NotFound.
	wordsNeeded   = wordSetOf(`found allowed permitted supported valid authorized compliant reachable`)
	wordsNegating = wordSetOf(`not no non without never`)
	wordsAwaiting = wordSetOf(`wait waiting awaiting pending until to`)
	wordsPast     = wordSetOf(`last previous prior old history desired target expected deprecated`)
	wordsPresent  = wordSetOf(`operation reconcile reconciliation`)
	// wordsOptional mark a feature that is switched off, whose condition is rightly False.
	wordsOptional = wordSetOf(`disabled skipped unused unconfigured`)
	wordsWanted   = wordSetOf(`required needed enabled applicable requested configured`)
)

// phrase is a name or a sentence split into lower-case words.
type phrase []string

// phraseOf splits at anything but letters, and at the humps of CamelCase.
func phraseOf(text string) phrase {
	var words phrase
	for _, run := range strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		letters, start := []rune(run), 0
		for i := 1; i < len(letters); i++ {
			endsAcronym := i+1 < len(letters) && unicode.IsLower(letters[i+1])
			if unicode.IsUpper(letters[i]) && (unicode.IsLower(letters[i-1]) || endsAcronym) {
				words = append(words, strings.ToLower(string(letters[start:i])))
				start = i
			}
		}
		words = append(words, strings.ToLower(string(letters[start:])))
	}
	return words
}

func (p phrase) last() string {
	if len(p) == 0 {
		return ""
	}
	return p[len(p)-1]
}

func (p phrase) has(set wordSet) bool {
	return slices.ContainsFunc(p, func(word string) bool { return set[word] })
}

// joined returns the words as one, for comparing names in any spelling.
func (p phrase) joined() string { return strings.Join(p, "") }

// tone returns the gravest tone among the words. A negation covers the two words after it.
func (p phrase) tone() tone {
	gravest := toneNone
	for i, word := range p {
		t := toneOfWord(word)
		for n := 2; n <= 3 && i+n <= len(p); n++ {
			t = max(t, toneOfWord(p[i:i+n].joined()))
		}
		if p[max(0, i-2):i].has(wordsNegating) {
			switch {
			case wordsNeeded[word]:
				t = toneBad
			case t == toneGood:
				t = toneUnmet
			default:
				t = toneNone
			}
		}
		gravest = max(gravest, t)
	}
	switch {
	case gravest == toneGood && p.gerund() && !conditionsOfCompletion[p.last()]:
		return toneBusy // CheckingReady
	case p.joined() == "new", p.joined() == "init":
		return toneBusy
	case p.joined() == "up":
		return toneGood
	case gravest == toneBusy && conditionsOfCompletion[p.last()] && !p.has(wordsNegating) && !p.has(wordsAwaiting):
		return toneGood // ProvisioningSucceeded
	}
	return gravest
}

// gerund reports whether the phrase opens with an "-ing" word that is not known to be a good one.
func (p phrase) gerund() bool {
	return len(p) > 0 && strings.HasSuffix(p[0], "ing") && !wordsGood[p[0]]
}

// past reports whether a name is about something other than the object as it is now. The last
// backup is; the last reconciliation is not.
func (p phrase) past() bool {
	return p.has(wordsPast) && (p[0] != "last" || !p.has(wordsPresent))
}

func toneOfWord(word string) tone {
	switch {
	case wordsBad[word]:
		return toneBad
	case wordsPaused[word]:
		return tonePaused
	case wordsBusy[word]:
		return toneBusy
	case wordsUnmet[word], strings.HasPrefix(word, "un") && wordsGood[word[2:]]:
		return toneUnmet
	case wordsGood[word]:
		return toneGood
	}
	return toneNone
}

// optional reports whether a reason says that the thing was never asked for.
func (p phrase) optional() bool {
	return p.has(wordsOptional) || p.has(wordsNegating) && wordsWanted[p.last()]
}

// wordsComplaining are the few words that mean failure even in running text, where "waiting for the
// missing node" does not.
var wordsComplaining = wordSetOf(`failed failure error invalid forbidden denied unauthorized unable cannot can't couldn't`)

// customComplains reports whether a message tells of a failure. Beside a reason that says that work
// is under way, only a message that opens with the failure counts.
func customComplains(message string, busy bool) bool {
	words := phrase(strings.FieldsFunc(strings.ToLower(message), func(r rune) bool {
		// Hyphens stay, so that an object named error-pages is no complaint.
		return unicode.IsSpace(r) || strings.ContainsRune(":,.;()", r)
	}))
	if len(words) > 0 && wordsAwaiting[words[0]] {
		return false
	}
	if busy {
		words = words[:min(1, len(words))]
	}
	for i, word := range words {
		counted := i > 0 && (words[i-1] == "0" || wordsNegating[words[i-1]]) || i+1 < len(words) && words[i+1] == "0"
		if wordsComplaining[word] && !counted {
			return true
		}
	}
	return false
}
