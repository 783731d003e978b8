package sheet

import (
	"regexp"
	"slices"
	"strings"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/grid"
	"github.com/placar/placar/internal/platform/apperr"
)

// maxScoredNames is how many one cell can have.
const maxScoredNames = 20

var (
	// nameAndScore captures both parts of "Ana 13" and "Ana: 13".
	nameAndScore = regexp.MustCompile(`^(.*\pL\.?)(?: +| ?[:=] ?)(-?\d{1,6}\*?)$`)

	scoreOfSide = map[field.Field]field.Field{
		field.Winner: field.WinnerScore, field.Loser: field.LoserScore, field.Player1: field.Score1, field.Player2: field.Score2,
	}
)

// A scoredName is one player of a cell such as "Ana 13, Bia 12". Its score may be empty.
type scoredName struct{ name, score string }

func scoredNamesIn(cell string) (all []scoredName) {
	for _, player := range strings.FieldsFunc(cell, func(r rune) bool { return r == ',' || r == ';' }) {
		found := scoredName{name: strings.TrimSpace(player)}
		if parts := nameAndScore.FindStringSubmatch(found.name); parts != nil {
			found = scoredName{parts[1], parts[2]}
		}
		all = append(all, found)
	}
	return all
}

func hasOnlyScoredNames(cell string) bool {
	return every(scoredNamesIn(cell), func(player scoredName) bool { return player.score != "" })
}

// withScoredNamesSplit gives each name and each score a column, where nothing else could tell the scores.
// A column that is mapped stays whole.
func (t table) withScoredNamesSplit(mapped []Mapping) table {
	wholes := filter(t.allColumns[:min(len(t.allColumns), maxJudged)], func(c *column) bool {
		isMapped := slices.ContainsFunc(mapped, func(m Mapping) bool { return t.find(m) == c })
		return !isMapped && c.holds(words) && c.meaning != field.Note && c.mostly(hasOnlyScoredNames)
	})
	tellsOutcome := func(c *column) bool {
		isNamed := c.meaning == field.Result || c.meaning == field.Place || c.holds(numbers) && c.isHeaded(field.HasScore)
		return isNamed || c.holdsScorelines() || c.picksFrom(wholes)
	}
	if !t.haveScoresBesideNames(wholes) || slices.ContainsFunc(t.allColumns, tellsOutcome) {
		return t
	}
	players := make([]int, len(wholes)) // the most that each has in a cell
	for r := range t.data() {
		for i, c := range wholes {
			players[i] = min(max(players[i], len(scoredNamesIn(c.in(r)))), maxScoredNames)
		}
	}
	t = t.withMoreCells(func(r grid.Record) (cells []string) {
		var beyond []string // which make the row too wide
		for i, c := range wholes {
			found := append(scoredNamesIn(c.in(r)), make([]scoredName, players[i]+1)...)
			for _, player := range found[:players[i]] {
				cells = append(cells, player.name, player.score)
			}
			beyond = append(beyond, found[players[i]].name)
		}
		return append(cells, filter(beyond, isFilled)...)
	})
	for i, c := range wholes {
		side := field.Ignored
		if players[i] == 1 && c.meaning.IsSide() {
			side, t.asWholeNames = c.meaning, append(t.asWholeNames, t.answer(c.meaning, c)...)
		}
		for n := range players[i] {
			t.allColumns = append(t.allColumns, t.newColumn(c.headerOfPart(2*n), side))
			t.allColumns = append(t.allColumns, t.newColumn(c.headerOfPart(2*n+1), scoreOfSide[side]))
		}
		c.giveWayToParts()
	}
	t.scoredNames = wholes
	return t
}

// haveScoresBesideNames tells those from "Player 7", and from most clubs' numbered teams. It wants different names and numbers
// in a row, and a name that has had three numbers, of which one is 0 or above 9.
func (t table) haveScoresBesideNames(wholes []*column) bool {
	scoresOf, rows, games, level := map[string][]string{}, 0, 0, 0
	for _, r := range t.sample {
		names, scores, seats := map[string]bool{}, map[string]bool{}, 0
		for _, c := range wholes {
			for _, player := range scoredNamesIn(c.in(r)) {
				names[player.name], scores[player.score], seats = true, true, seats+1
				scoresOf[player.name] = append(scoresOf[player.name], player.score)
			}
		}
		rows += when(seats > 0, 1)
		games, level = games+when(seats > 1 && len(names) == seats, 1), level+when(len(scores) == 1, 1)
	}
	isUnlikeATeamsNumber := func(score string) bool { return score == "0" || len(score) > 1 }
	for _, scores := range scoresOf {
		slices.Sort(scores)
		if len(slices.Compact(scores)) >= rowsToJudge && slices.ContainsFunc(scores, isUnlikeATeamsNumber) {
			return 10*games >= 9*rows && 2*level < games
		}
	}
	return false
}

// isScoredName is true of a header such as "Ana 13", if Ana has other scores below it.
func (t table) isScoredName(c *column) bool {
	first := scoredNamesIn(c.header)
	if c.meaning != field.Ignored || first == nil || first[0].score == "" {
		return false
	}
	isTheirs := func(other scoredName) bool { return other.name == first[0].name && other.score != "" }
	hasTheirs := func(cell string) bool { return slices.ContainsFunc(scoredNamesIn(cell), isTheirs) }
	return slices.ContainsFunc(t.sample, func(r grid.Record) bool { return slices.ContainsFunc(r.Cells, hasTheirs) })
}

// askAboutScoredNames keeps a reading of those from being stored unasked, since the numbers may yet be part of the names.
func (s *survey) askAboutScoredNames(r reading) error {
	if s.scoredNames == nil || slices.ContainsFunc(r.players(), s.mapped.holds) {
		return nil
	}
	r.answer = nil
	for _, c := range inOrder(r.all()...) {
		r = r.answering(s.answer(r.fieldOf(c), c)...)
	}
	q := s.askAbout(unsure(apperr.Invalid("sheet_names_numbered"), s.scoredNames...), []reading{r})
	if s.asWholeNames != nil {
		q.Answers = append(q.Answers, s.asWholeNames)
	}
	return q
}
