package sheet

import (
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
	anyJoiner  = joiner{regexp.MustCompile(`[|` + teammateSigns + `]|` + joiningWords)}
)

func (j joiner) parts(cell string) (names []string) {
	for _, part := range j.Split(cell, -1) {
		if part = trim(part); part != "" {
			names = append(names, part)
		}
	}
	return names
}

// maxSidesNoted is how many different sides are looked through for teammates.
const maxSidesNoted = 2000

// teamEvidence is what the two columns of sides show on whether a cell can hold several players.
type teamEvidence struct {
	someJoined, bothJoined int
	sides                  map[string]bool
}

func (e *teamEvidence) noteSides(first, second string) {
	a, b := strings.ContainsAny(first, teammateSigns), strings.ContainsAny(second, teammateSigns)
	if a || b {
		e.someJoined++
	}
	if a && b {
		e.bothJoined++
	}
	if len(e.sides) < maxSidesNoted {
		e.sides[first], e.sides[second] = true, true
	}
}

func (e *evidence) resolveTeams(given Teams, headedAsTeams bool) error {
	if e.joiner = signJoiner; e.someJoined == 0 && len(e.sides) > 0 {
		e.joiner = wordJoiner
	}
	if given == SplitNames || given == "" && 2*e.bothJoined > e.lines {
		e.teams = SplitNames
		return nil
	}
	if e.someJoined > 0 {
		e.teams = WholeNames
	}
	if example := e.likelyTeam(headedAsTeams); example != "" && given == "" {
		return ask(apperr.Invalid("sheet_teams_unsure").At("teams").With("Text", text.Quote(example)), OneOf("teams", SplitNames, WholeNames)...)
	}
	return nil
}

// likelyTeam gives an example if most joined names are of people who also play alone or with others.
func (e *evidence) likelyTeam(headedAsTeams bool) string {
	sidesOf, joined := map[string]map[string]bool{}, map[string][]string{}
	for side := range e.sides {
		parts := e.joiner.parts(text.Key(side))
		for _, name := range parts {
			if sidesOf[name] == nil {
				sidesOf[name] = map[string]bool{}
			}
			sidesOf[name][text.Key(side)] = true
		}
		if len(parts) > 1 {
			joined[side] = parts
		}
	}
	recurs := func(name string) bool { return len(sidesOf[name]) > 1 }
	isAlone := func(name string) bool { return !recurs(name) }
	meetEachOther := e.someJoined > 0 && 2*e.bothJoined >= e.someJoined
	var likely []string
	for side, parts := range joined {
		if !slices.ContainsFunc(parts, isAlone) || meetEachOther && slices.ContainsFunc(parts, recurs) ||
			headedAsTeams && len(joined) == len(e.sides) && strings.Contains(side, ",") {
			likely = append(likely, side)
		}
	}
	if len(likely) == 0 || 2*len(likely) < len(joined) {
		return ""
	}
	return slices.Min(likely)
}
