package convention

import (
	"slices"
	"strings"
	"unicode"
)

// category is what a phase, a reason or a condition's type says, read as English. Operators agree on
// few exact values but on most words, so CREATE_FAILED and InstallError are read alike.
type category uint8

// The categories, from the least to the most serious.
const (
	categoryNone   category = iota
	categoryGood            // Ready, Synced, UpToDate
	categoryUnmet           // NotReady, Unknown: not there, with no word on why
	categoryBusy            // Creating, InProgress
	categoryPaused          // Suspended
	categoryBad             // Failed, InvalidSpec, SecretNotFound
)

func moreSerious(a, b category) category { return max(a, b) }

// phrase is a name or a sentence, split into lower-case words.
type phrase []string

// phraseOf splits at anything but letters, and at the humps of CamelCase.
func phraseOf(text string) phrase {
	var words phrase
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		letters := []rune(run)
		start := 0
		for i := 1; i < len(letters); i++ {
			if startsWord(letters, i) {
				words = append(words, strings.ToLower(string(letters[start:i])))
				start = i
			}
		}
		words = append(words, strings.ToLower(string(letters[start:])))
	}
	return words
}

// startsWord is true of the R in NotReady, and of the R in TLSReady.
func startsWord(letters []rune, i int) bool {
	followsLower := unicode.IsLower(letters[i-1])
	precedesLower := i+1 < len(letters) && unicode.IsLower(letters[i+1])
	return unicode.IsUpper(letters[i]) && (followsLower || precedesLower)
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

// category returns the most serious category among the words.
func (p phrase) category() category {
	if whole := p.joined(); whole == "new" || whole == "init" {
		return categoryBusy
	}
	result := categoryNone
	for i := range p {
		result = moreSerious(result, p.categoryAt(i))
	}
	endsCompleted := wordsCompleted[p.last()]
	switch {
	case result == categoryGood && p.startsWithGerund() && !endsCompleted:
		return categoryBusy // CheckingReady
	case result == categoryBusy && endsCompleted && !p.has(wordsNegating) && !p.has(wordsAwaiting):
		return categoryGood // ProvisioningSucceeded
	}
	return result
}

// categoryAt reads one word, with the two after it, which may complete it as in OutOfSync. A negation
// covers the next two words, and any good word after it.
func (p phrase) categoryAt(i int) category {
	result := categoryOfWord(p[i])
	for end := i + 2; end <= min(i+3, len(p)); end++ {
		result = moreSerious(result, categoryOfWord(p[i:end].joined()))
	}
	isNegated := p[max(0, i-2):i].has(wordsNegating)
	switch {
	case isNegated && wordsNeeded[p[i]]:
		return categoryBad
	case result == categoryGood && p[:i].has(wordsNegating):
		return categoryUnmet
	case isNegated:
		return categoryNone
	}
	return result
}

func categoryOfWord(word string) category {
	positive, isNegative := strings.CutPrefix(word, "un")
	switch {
	case wordsBad[word]:
		return categoryBad
	case wordsPaused[word]:
		return categoryPaused
	case wordsBusy[word]:
		return categoryBusy
	case wordsUnmet[word], isNegative && wordsGood[positive]:
		return categoryUnmet
	case wordsGood[word]:
		return categoryGood
	}
	return categoryNone
}

func (p phrase) saysBadOrBusy() bool {
	category := p.category()
	return category == categoryBad || category == categoryBusy
}

// saysOptional reports whether a reason says that the thing was never asked for.
func (p phrase) saysOptional() bool {
	isUnwanted := p.has(wordsNegating) && wordsWanted[p.last()]
	return p.has(wordsOptional) || isUnwanted
}

// startsWithGerund reports whether the phrase opens with an "-ing" word that is not known to be good.
func (p phrase) startsWithGerund() bool {
	return len(p) > 0 && strings.HasSuffix(p[0], "ing") && !wordsGood[p[0]]
}

// isPast reports whether a name is about something other than the object as it is now. The last
// backup is; the last reconciliation is not.
func (p phrase) isPast() bool {
	if !p.has(wordsPast) {
		return false
	}
	return p[0] != "last" || !p.has(wordsPresent)
}

// wordsOfFailure are the few words that mean failure even in running text, where "waiting for the
// missing node" does not.
var wordsOfFailure = wordSetOf(`failed failure error invalid forbidden denied unauthorized unable cannot can't couldn't`)

// reportsFailure reports whether a message tells of a failure. Beside a reason that says that work is
// under way, only a message that opens with the failure counts.
func reportsFailure(message string, isBusy bool) bool {
	// Hyphens do not split, so that an object named error-pages is no failure.
	words := strings.FieldsFunc(strings.ToLower(message), func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(":,.;()", r)
	})
	if len(words) == 0 || wordsAwaiting[words[0]] {
		return false
	}
	if isBusy {
		words = words[:1]
	}
	for i, word := range words {
		// "0 failed", "no error" and "failed: 0" are good news.
		followsNone := i > 0 && (words[i-1] == "0" || wordsNegating[words[i-1]])
		precedesZero := i+1 < len(words) && words[i+1] == "0"
		if wordsOfFailure[word] && !followsNone && !precedesZero {
			return true
		}
	}
	return false
}
