package convention

import "strings"

type wordSet map[string]bool

func wordSetOf(words string) wordSet {
	set := wordSet{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// These lists put a word in a category. No word here can make an object ready. wordsGood only tells
// which conditions ought to be True, and which words are bad news when they are negated.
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
