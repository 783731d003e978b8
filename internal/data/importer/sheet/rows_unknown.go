package sheet

import (
	"slices"
	"strings"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/notation"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
)

// maxUnknownWords is how many different ones are asked about.
const maxUnknownWords = 20

// An UnknownWord is a cell that made rows bad, where it should have told how a game went.
type UnknownWord struct {
	Text string
	Rows int
	// Meanings are what it could be read as. None is taken unasked.
	Meanings []Replacement
}

// collectUnknownVerdict has the cell mean a draw, no game, and a win or a loss, or else a player who is in all of its rows.
func (r *reader) collectUnknownVerdict(v verdictColumn, names [2][]string) {
	meanings := []string{asDraw, asNotPlayed}
	switch players := slices.Concat(names[:]...); {
	case v.namesPlayers && len(players) <= fewPlayers:
		meanings = append(players, meanings...)
	case !v.namesPlayers && v.viewOf == "" && (v.field == field.Result || v.field == field.Winner):
		meanings = append(meanings, asWin, asLoss)
	}
	r.collectUnknown(v.column, meanings...)
}

// collectUnknownScore has the cell mean nothing, where that mends its row: someone was absent, or neither side has a score.
func (r *reader) collectUnknownScore(c *column) {
	if r.layout == playersLayout || r.layout == gamesLayout || r.has(field.Score1) && r.cell(field.Score1) == r.cell(field.Score2) {
		r.collectUnknown(c, "")
	}
}

// collectUnknown passes over a player's name, which would be replaced in their other rows too.
func (r *reader) collectUnknown(c *column, meanings ...string) {
	cell, words := c.in(r.record), &r.sheet.UnknownWords
	if r.bad || !notation.IsText(cell) || cell != text.Quote(cell) ||
		slices.ContainsFunc(r.players(), func(c *column) bool { return c.hasName(cell) }) {
		return
	}
	i := slices.IndexFunc(*words, func(w UnknownWord) bool { return strings.EqualFold(w.Text, cell) })
	if i < 0 && len(*words) < maxUnknownWords {
		word := UnknownWord{Text: strings.Clone(cell)}
		for _, meaning := range meanings {
			word.Meanings = append(word.Meanings, Replacement(word.Text+"="+meaning))
		}
		i, *words = len(*words), append(*words, word)
	}
	if i >= 0 {
		word := &(*words)[i]
		word.Rows++
		word.Meanings = filter(word.Meanings, func(m Replacement) bool {
			_, meaning := m.Parts()
			return slices.Contains(meanings, meaning)
		})
	}
}

// WaysToReadBadRows offers to pass over remarks, to read all the misspelt names together, and the meanings of the commonest
// unknown word. A word may be a misspelt name if its rows have one player in common, or one whose name starts as it does.
func (s *Sheet) WaysToReadBadRows() (answers []Answer) {
	if slices.ContainsFunc(s.Problems, Problem.IsOfARemark) {
		answers = OneOf("ignore_remarks", "true")
	}
	var names Answer
	for _, word := range s.UnknownWords {
		players := filter(word.Meanings, Replacement.isName)
		if len(players) > 1 {
			players = filter(players, Replacement.startsAlike)
		}
		if len(players) == 1 {
			names = append(names, Setting{"replace", string(players[0])})
		}
	}
	if len(names) > 1 {
		answers = append(answers, names)
	}
	if s.UnknownWords != nil {
		answers = append(answers, OneOf("replace", s.UnknownWords[0].Meanings...)...)
	}
	return answers
}

var errRemark = apperr.Invalid("sheet_remark_unknown").At("ignore_remarks")

// IsOfARemark is true of one that Options.IgnoreRemarks would pass over.
func (p Problem) IsOfARemark() bool { return p.Cause.Code == errRemark.Code }

func (r *reader) checkRemark(cell string, c *column) {
	if !r.options.IgnoreRemarks && notation.HasUnknownRemark(cell) {
		r.refuseCell(c, errRemark)
	}
}
