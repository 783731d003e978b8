package sheet

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
)

// teammateSigns are what usually comes between teammates' names.
const teammateSigns = "&+/"

// A joiner is what comes between the names in one cell.
type joiner struct{ *regexp.Regexp }

const joiningWords = `[,;]| (?i:and|e|y|und) `

var (
	signJoiner = joiner{regexp.MustCompile(`[` + teammateSigns + `]`)}
	// wordJoiner is also within names, as in "Prado, Inês" and "Bosnia and Herzegovina".
	wordJoiner = joiner{regexp.MustCompile(joiningWords)}
	// dashJoiner is within many names, and so counts only between those who also play with others.
	dashJoiner = joiner{regexp.MustCompile(`-`)}
	anyJoiner  = joiner{regexp.MustCompile(`[|` + teammateSigns + `]| - |` + joiningWords)}
)

var (
	// printedList is one that a program wrote into a cell, such as ['Ana', 'Bia'] or [3,5].
	printedList = regexp.MustCompile(`^\[(?:['"].*['"]|[\d, ]+)\]$`)
	listMarks   = regexp.MustCompile(`^\[['"]?|['"]?\]$|['"](,) ?['"]`)
)

func (j joiner) parts(cell string) (names []string) {
	if strings.HasPrefix(cell, "[") && printedList.MatchString(cell) {
		cell = listMarks.ReplaceAllString(cell, "$1")
	}
	for _, part := range j.Split(cell, -1) {
		if part = trim(part); part != "" {
			names = append(names, part)
		}
	}
	return names
}

// maxPairings is how many different ones are looked through for teammates.
const maxPairings = 2000

// teamEvidence is what the two columns of sides show on whether a cell can hold several players.
type teamEvidence struct {
	// These count the rows in which one side has a sign, and in which both have.
	someJoined, bothJoined int
	// bothListed counts those in which each has several commas, as no one name does.
	bothListed int
	pairings   map[[2]string]bool
}

func (e *teamEvidence) noteSides(first, second string) {
	a, b := strings.ContainsAny(first, teammateSigns), strings.ContainsAny(second, teammateSigns)
	if a || b {
		e.someJoined++
	}
	if a && b {
		e.bothJoined++
	}
	if min(strings.Count(first, ","), strings.Count(second, ",")) > 1 {
		e.bothListed++
	}
	if len(e.pairings) < maxPairings {
		e.pairings[[2]string{first, second}] = true
	}
}

// resolveTeams splits names unasked only if both sides of most rows have a sign, or are lists.
func (e *evidence) resolveTeams(given Teams, isChess bool) error {
	e.joiner = signJoiner
	example := e.likelyTeam(signJoiner, false)
	if example == "" && e.bothJoined == 0 && len(e.pairings) > 0 {
		if example = e.likelyTeam(wordJoiner, isChess); example != "" || e.someJoined == 0 {
			e.joiner = wordJoiner
		}
	}
	if dashed := e.likelyTeam(dashJoiner, true); example == "" && e.bothJoined == 0 && dashed != "" {
		e.joiner, example = dashJoiner, dashed
	}
	switch {
	case given != WholeNames && 2*e.bothListed > e.lines:
		e.teams, e.joiner = SplitNames, anyJoiner
	case given == SplitNames || given == "" && 2*e.bothJoined > e.lines:
		e.teams = SplitNames
	case given == "" && example != "":
		e.teams = SplitNames
		return ask(apperr.Invalid("sheet_teams_unsure").At("teams").With("Text", text.Quote(example)),
			OneOf("teams", SplitNames, WholeNames)...)
	case e.someJoined > 0:
		e.teams = WholeNames
	}
	return nil
}

// likelyTeam gives an example if joined names mostly meet each other, or are mostly of people who also play alone or with others.
// Only the second counts for a joiner that is in most names, as the comma of "Prado, Inês" is in chess.
func (e *teamEvidence) likelyTeam(j joiner, isInNames bool) string {
	partsOf, sidesOf := map[string][]string{}, map[string]map[string]bool{}
	some, both := 0, 0
	for pairing := range e.pairings {
		for _, side := range pairing {
			if _, met := partsOf[side]; !met {
				partsOf[side] = j.parts(text.Key(side))
			}
		}
		a, b := len(partsOf[pairing[0]]), len(partsOf[pairing[1]])
		if max(a, b) > 1 {
			some++
		}
		if min(a, b) > 1 {
			both++
		}
	}
	for side, parts := range partsOf {
		for _, name := range parts {
			if sidesOf[name] == nil {
				sidesOf[name] = map[string]bool{}
			}
			sidesOf[name][text.Key(side)] = true
		}
	}
	maps.DeleteFunc(partsOf, func(_ string, parts []string) bool { return len(parts) < 2 })
	var likely []string
	for side, parts := range partsOf {
		if 2*both > some && !isInNames || !slices.ContainsFunc(parts, func(name string) bool { return len(sidesOf[name]) < 2 }) {
			likely = append(likely, side)
		}
	}
	if len(likely) == 0 || 2*len(likely) < len(partsOf) {
		return ""
	}
	return slices.Min(likely)
}
