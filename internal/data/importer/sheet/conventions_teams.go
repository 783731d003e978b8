package sheet

import (
	"maps"
	"slices"
	"strings"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/notation"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
)

// maxPairings is how many different ones are looked through for teammates.
const maxPairings = 2000

// teamEvidence is what the two columns of sides show on whether a cell can hold several players.
type teamEvidence struct {
	// These count the rows in which one side has a sign, and in which both have.
	someJoined, bothJoined int
	// bothListed counts those in which each has several commas or a semicolon, as no one name does.
	bothListed int
	// pairings are of keys, and keys has the text.Key of each of their cells.
	pairings map[[2]string]bool
	keys     map[string]string
}

func (e *teamEvidence) noteSides(first, second string) {
	a, b := strings.ContainsAny(first, notation.TeammateSigns), strings.ContainsAny(second, notation.TeammateSigns)
	if a || b {
		e.someJoined++
	}
	if a && b {
		e.bothJoined++
	}
	if min(strings.Count(first, ","), strings.Count(second, ",")) > 1 || min(strings.Count(first, ";"), strings.Count(second, ";")) > 0 {
		e.bothListed++
	}
	if len(e.pairings) < maxPairings {
		e.pairings[[2]string{e.key(first), e.key(second)}] = true
	}
}

// columnsOfOnePlayer lists those that each have a single name as a rule, and so no two sides that could show teams.
func (r *reading) columnsOfOnePlayer() []*column {
	if r.layout == seatsLayout && !r.has(field.Team) || r.layout == listedLayout && len(r.players()) > 1 {
		return r.players()
	}
	if len(r.sides()) > 2 && !r.has(field.Partner) {
		return r.sides()
	}
	return nil
}

func (e *teamEvidence) noteName(cell string) {
	if isLink(cell) || notation.IsAbsent(cell) {
		return
	}
	e.someJoined += when(strings.ContainsAny(cell, notation.TeammateSigns), 1)
	if len(e.keys) < maxPairings {
		e.key(cell)
	}
}

func (e *teamEvidence) key(cell string) string {
	if _, met := e.keys[cell]; !met {
		e.keys[cell] = text.Key(cell)
	}
	return e.keys[cell]
}

// resolveTeams splits names unasked only if both sides of most rows have a sign, or are lists.
func (e *evidence) resolveTeams(given Teams, isChess bool) error {
	e.joiner = notation.SignJoiner
	example := e.likelyTeam(notation.SignJoiner, false)
	if example == "" && e.bothJoined == 0 && len(e.pairings) > 0 {
		if example = e.likelyTeam(notation.WordJoiner, isChess); example != "" || e.someJoined == 0 {
			e.joiner = notation.WordJoiner
		}
	}
	if dashed := e.likelyTeam(notation.DashJoiner, true); example == "" && e.bothJoined == 0 && len(e.pairings) > 0 && dashed != "" {
		e.joiner, example = notation.DashJoiner, dashed
	}
	switch {
	case given != WholeNames && 2*e.bothListed > e.lines:
		e.teams, e.joiner = SplitNames, notation.AnyJoiner
	case given == SplitNames || given == "" && 2*e.bothJoined > e.lines:
		e.teams = SplitNames
	case given == "" && example != "":
		answers := []Teams{SplitNames, WholeNames}
		sides := e.differentSides()
		playsOtherwise := func(name string) bool { return slices.Contains(sides, name) }
		isAmongSingles := len(e.pairings) == 0 && !every(e.joiner.Split(example), playsOtherwise)
		if e.joiner != notation.SignJoiner && !e.partnersChange(e.joiner) || isAmongSingles {
			slices.Reverse(answers)
		}
		e.teams = answers[0]
		return ask(apperr.Invalid("sheet_teams_unsure").At("teams").With("Text", text.Quote(example)), OneOf("teams", answers...)...)
	case e.someJoined > 0:
		e.teams = WholeNames
	}
	return nil
}

func (e *teamEvidence) differentSides() []string {
	return slices.Compact(slices.Sorted(maps.Values(e.keys)))
}

// partnersChange is false of many names whose parts mostly stay together, as in "Prado, Inês".
func (e *teamEvidence) partnersChange(j notation.Joiner) bool {
	const few = 12
	sides, parts, uses := e.differentSides(), map[string]bool{}, 0
	for _, side := range sides {
		for _, part := range j.Split(side) {
			parts[part], uses = true, uses+1
		}
	}
	return len(sides) <= few || 2*uses >= 3*len(parts)
}

// likelyTeam gives an example if joined names mostly meet each other, or are mostly of people who also play alone or with others.
// Only the second counts for a joiner that is in most names, as the comma of "Prado, Inês" is in chess.
func (e *teamEvidence) likelyTeam(j notation.Joiner, isInNames bool) string {
	teams, appearances := map[string][]string{}, map[string]int{}
	for _, key := range e.differentSides() {
		names := j.Split(key)
		if len(names) > 1 {
			teams[key] = names
		}
		for _, name := range names {
			appearances[name]++
		}
	}
	some, both := 0, 0
	for pairing := range e.pairings {
		first, second := teams[pairing[0]] != nil, teams[pairing[1]] != nil
		some, both = some+when(first || second, 1), both+when(first && second, 1)
	}
	var likely []string
	for key, names := range teams {
		known := count(names, func(name string) bool { return appearances[name] > 1 })
		if 2*both > some && !isInNames || known == len(names) || known > 0 && len(e.pairings) == 0 {
			likely = append(likely, key)
		}
	}
	if len(likely) == 0 || 2*len(likely) < len(teams) {
		return ""
	}
	return slices.Min(likely)
}
